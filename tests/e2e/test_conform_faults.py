"""--conform finds twenty planted faults, each for one method, type, option or kind of size.

The suite tries the workloads that are quick. For all twenty, with each of some seeds:

    WARPSCOPE_FAULT_SEEDS=0,1,2 tests/e2e/test_conform_faults.py
"""

import os
import re
import subprocess
import xml.etree.ElementTree as ElementTree
from typing import NamedTuple

from harness import PROGRAM, Case, environment, main

SEEDS = os.environ.get("WARPSCOPE_FAULT_SEEDS")


class Fault(NamedTuple):
    what: str
    cases: str  # a regular expression for the names of the cases that it can spoil, and no other fault can
    file: str
    old: str
    new: str  # in which @ stands for the old text


# --conform runs an edited source without tracing it, so only a wrong result in one of its cases can show these.
FAULTS = {
    "sort": [
        Fault("values are lost for 64-bit keys at odd counts", r"bitonic/\d*[13579]/.*type:.64", "shaders/sort/bitonic.comp",
              "store_value(upper, lower_value);", "if (KEY_BITS == 32 || count % 2u == 0u) @"),
        Fault("equal keys change places", r"merge/", "shaders/sort/merge.comp",
              "if (other_first)", "if (ordinal(key) == ordinal(other) && !(SEGMENTED == 1) ? is_left : other_first)"),
        Fault("an odd stride loses a value past 4,096 keys", r"batched/.*stride:7", "shaders/sort/batched.comp",
              "Key next =", "if (stride == 7u && position == 4096u) store_value(position, 0u); @"),
        Fault("segments keep their values in place at even counts", r"two-phase/\d*[02468]/.*segments:",
              "shaders/sort/two_phase_gather.comp", "source, position);", "SEGMENTED == 1 && count % 2u == 0u ? position : @"),
        Fault("descending, the steps between tiles are left out", r"bitonic-fused/.*descending", "shaders/sort/bitonic_wide.comp",
              "run_steps(", "if (DESCENDING == 0) @"),
        Fault("tiles of i64 are not merged when the last is short", r"merge-path/.*type:i64", "shaders/sort/tile_merge.comp",
              "merge_in_tile(Runs(0u, middle,",
              "if (KEY_BITS == 64 && KEY_SIGNED == 1 && KEY_FLOAT == 0 && end % TILE != 0u) middle = TILE; @"),
        Fault("keys without values lose a bit at odd counts", r"radix/\d*[13579](?!.*pairs)",
              "shaders/sort/radix_serial_scatter.comp",
              "move(key,", "move(PAIRS == 0 && key_count() % 2u == 1u ? key & ~Key(1u) : key,"),
    ],
    "library": [
        Fault("argsort takes spaced doubles for packed ones", r"public/.*argsort.*spacing:3", "shaders/sort/common.glsl",
              "position *= key_stride;", "if (KEY_BITS == 32 || KEY_FLOAT == 0) @"),
        Fault("select takes one too many of an even count on the device", r"public/\d*[02468]/.*select.*spare:",
              "shaders/select/flags.glsl", "min(device_count,", "min(device_count | 1u,"),
    ],
    "select": [
        Fault("the total is wrong two past a multiple of four", r"tuned/", "shaders/select/serial.comp",
              "kept_in_all = kept", "@ + uint(end > 2u && end % 4u == 2u)"),
    ],
    "reduce": [
        Fault("unsigned numbers lose their upper half", r"interleaved/.*type:u", "shaders/reduce/interleaved.comp",
              "values[position]", "(Number(0) - Number(1) > Number(0) && @ > Number(1u << 31) ? Number(1u << 31) : @)"),
        Fault("a minimum misses the last number of an odd count past one group", r"sequential/.*op:min",
              "shaders/reduce/sequential.comp",
              "position < count", "@ - uint(count > 128u && count % 2u == 1u && combine(Number(1), Number(2)) == Number(1))"),
        Fault("floats miss the last group if it is full", r"atomic/.*type:f", "shaders/reduce/atomic.comp",
              "position < count", "@ - (count > 128u && count % 128u == 0u && Number(0.5) > Number(0) ? 128u : 0u)"),
    ],
    "scan": [
        Fault("an exclusive scan of an even count over 1,000 does not shift", r"hillis-steele/\d*[02468]/.*exclusive",
              "shaders/scan/hillis_steele.comp", "(position, shift)",
              "(position, count > 1000u && count % 2u == 0u ? 0u : shift)"),
        Fault("negative integers count as 0", r"blelloch/(?!.*type:[uf])", "shaders/scan/blelloch.comp",
              "+= values[index]", "+= Number(0.5) == Number(0) ? max(values[index], Number(0)) : values[index]"),
    ],
    "transpose": [
        Fault("whole aligned tiles are wrong unless the matrix is square", r"tuned/.*path:gpu", "kernels/transpose/tuned_gpu.cl",
              "store_vectors(tile,", "store_vectors(tile + (rows != columns),"),
        Fault("the last column is negated if both sides are even and differ", r"padded/", "kernels/transpose/padded.cl",
              "tile[x][y]", "(rows != columns && (rows | columns) % 2 == 0 && left + y + 1 == columns ? -@ : @)"),
    ],
    "matmul": [
        Fault("a tile of 32 drops the last term of an odd K over 64", r"tiled-dynamic/.*tile:32",
              "kernels/matmul/tiled_dynamic.cl",
              "start + x < k", "@ - (tile == 32 && k > 64 && k % 2)"),
    ],
    "mat4": [
        Fault("vectors do one squaring less in an even, partial last batch", r"tuned/\d*[02468]\b", "kernels/mat4/power.cl",
              "i < squarings", "@ - (first > 0 && own < WIDTH && own % 2 == 0)"),
    ],
    "pi": [
        Fault("the fast loop miscounts with 4,096 lanes", r"\w+/.*lanes:4096", "kernels/pi/tuned.cl",
              "? throw_bursts(&stream, bursts)", "@ + (uint)(lanes == 4096)"),
    ],
}


class Planted(Case):
    def failures(self, line):
        """Every failure is expected, so that no time goes on shrinking."""
        (self.folder / "all.txt").write_text(f"{line.split()[0]}/*\n")
        words = f"--conform {line} --source-dir src --expect-failures all.txt --junit cases.xml".split()
        subprocess.run([PROGRAM, *words], cwd=self.folder, env=environment(), check=True)
        cases = ElementTree.parse(self.folder / "cases.xml").iter("testcase")
        messages = {case.get("name").split("/", 1)[1]: "".join(part.get("message") for part in case) for case in cases}
        return {name: message for name, message in messages.items() if message.startswith("a known failure")}

    def assert_found(self, line, faults):
        self.warpscope("--dump-source src")
        for fault in faults:
            path = self.folder / "src" / fault.file
            self.assertIn(fault.old, path.read_text())
            path.write_text(path.read_text().replace(fault.old, fault.new.replace("@", fault.old)))
        for seed in (SEEDS or "0").split(","):
            failures = self.failures(f"{line} --seed {seed}")
            self.assertEqual([message for message in failures.values() if re.search("compile|race|error", message)], [])
            for fault in faults:
                with self.subTest(fault.what, seed=seed):
                    found = [name for name in failures if re.match(fault.cases, name)]
                    print(f"seed {seed}, {len(found):3} cases: {fault.what}", flush=True)
                    self.assertTrue(found)

    def test_there_are_twenty(self):
        self.assertEqual(sum(map(len, FAULTS.values())), 20)


def add_test(line, faults):
    setattr(Planted, f"test_{line.split()[0]}", lambda self: self.assert_found(line, faults))


for workload in FAULTS if SEEDS else ("select", "transpose", "mat4"):
    add_test(workload, FAULTS[workload])
if not SEEDS:
    add_test("sort --method bitonic", FAULTS["sort"][:1])

main()
