""".npy headers and records as writers produce them, with NumPy's own reader as the judge."""

import struct

import numpy as np

from harness import Case, main

SORT = "--bench sort --method merge --repeat 1 --no-baseline --input in.npy --output out.npy"
NUMBERS = ["i1", "u1", "<i2", ">u2", "<i4", ">u4", ">i8", "<u8", "<f2", ">f4", "<f8"]
OTHERS = ["?", "S3", "S0", "<U2", "V5", "<c8", "<M8[ns]", ">m8[25s]", np.longdouble, ("<f4", (2, 3)), ("<i2", (0,))]
NAMES = ["shape", "descr", "it's", 'say "x"', "'\"", "a\\b", "größe", "深さ", "𝑥", "tab\t", "a), (", "#", "\x7f\xa0\u200b", "n" * 300]


class Headers(Case):
    def write(self, header, data, version=1):
        text = header.encode("utf-8" if version == 3 else "latin-1")
        length = struct.pack("<H" if version == 1 else "<I", len(text))
        (self.folder / "in.npy").write_bytes(b"\x93NUMPY" + bytes([version, 0]) + length + text + data)

    def assert_agrees(self, *path, column=None):
        """Sorts the field at `path`, or the whole array if there is none."""
        expected = np.load(self.folder / "in.npy", max_header_size=2**20)
        for name in path:
            expected = expected[name]
        self.warpscope(SORT, *([f"--column={column or '.'.join(path)}"] if path else []))
        result = np.load(self.folder / "out.npy")
        self.assertEqual(result.dtype, expected.dtype.newbyteorder("="))
        np.testing.assert_array_equal(result.ravel(), np.sort(expected.ravel()))

    def test_other_writers_spellings(self):
        for header in ('{"descr": "<i4", "fortran_order": False, "shape": (3,)}',
                       "{'shape':(3L,1L,),'fortran_order':True,u'descr':u'>i4',}",
                       "{'descr': '<f4', 'fortran_order': False, 'shape': (1, 3), }  \n"):
            with self.subTest(header):
                self.write(header, np.array([3, 1, 2], "<i4").tobytes())
                self.assert_agrees()

    def test_other_writers_records(self):
        data = np.arange(9, 0, -1, dtype="<f4").tobytes()
        for fields, name, version in (("('id', '<i8'), ('depth', '<f4')", "depth", 1),
                                      ("('', '|V4', (2L,)), ('gr\\xf6\xdfe', '<f4')", "größe", 2),
                                      ("('a', [('b', '<f4')], (2,)), ('深\\u3055', '<f4')", "深さ", 3)):
            with self.subTest(fields):
                self.write(f"{{'shape': (3,), 'fortran_order': False, 'descr': [{fields}]}}", data, version)
                self.assert_agrees(name)

    def save(self, dtype, version=None):
        data = np.random.default_rng(1).bytes(5 * dtype.itemsize)
        with open(self.folder / "in.npy", "wb") as file:
            np.lib.format.write_array(file, np.frombuffer(data, dtype), version)

    def test_every_number_among_other_fields(self):
        fields = []
        for i, name in enumerate(NAMES):
            fields += [(f"other{i}", OTHERS[i % len(OTHERS)]), (name, NUMBERS[i % len(NUMBERS)])]
        self.save(np.dtype(fields, align=True), (3, 0))
        for name in NAMES:
            with self.subTest(name):
                self.assert_agrees(name)
        self.assert_agrees(NAMES[4], column="10")  # padding has no number
        self.assertIn("holds an array", self.warpscope(f"{SORT} --column other9", status=2).stderr)
        self.assertIn("<M8[ns], not", self.warpscope(f"{SORT} --column other6", status=2).stderr)

    def test_nested_records_and_titles(self):
        inner = np.dtype({"names": ["x", "y"], "formats": ["u1", [("z", ">i4")]], "offsets": [1, 4], "itemsize": 11})
        self.save(np.dtype([("many", inner, (2,)), ("at", inner), (("Depth in m", "depth"), "<i2"), ("at.x", "<u2")]))
        self.assert_agrees("at", "y", "z")
        self.assert_agrees("depth")
        self.assert_agrees("Depth in m")
        self.assert_agrees("at.x")
        self.assertIn("many, at.x, at.y.z, depth", self.warpscope(f"{SORT} --column at", status=2).stderr)

    def test_a_header_of_thousands_of_fields(self):
        self.save(np.dtype([(f"channel {i}", "<i2") for i in range(4000)]), (2, 0))
        self.assert_agrees("channel 3998")

    def test_what_numpy_refuses_is_refused(self):
        good = "{'descr': '<i4', 'fortran_order': False, 'shape': (3,)}"
        for old, new in (("}", ""), ("}", "} 1"), ("3,", "3 1"), ("3,", "3.0,"), ("3,", "1,,3"), ("False", "Falsehood"),
                         ("False", "0"), ("'<i4'", "'<i4"), ("<i4", "\\x3"), ("<i4", "<i4x"), ("'shape'", "'size'"),
                         ("'<i4'", "[('a',)]"), ("'<i4'", "[" * 5000), ("'<i4'", "[('a', '<i4', (65536, 65536))]")):
            with self.subTest(new[:40]):
                self.write(good.replace(old, new), bytes(12))
                self.assertRaises(Exception, np.load, self.folder / "in.npy")
                self.assertRegex(self.warpscope(SORT, status=2).stderr, "in.npy: its (header|dtype)")

    def test_pickled_records_are_refused(self):
        np.save(self.folder / "in.npy", np.zeros(2, [("a", "O"), ("b", "<f4")]))
        self.assertIn("pickled", self.warpscope(f"{SORT} --column b", status=2).stderr)


main()
