#!/usr/bin/env python3
"""Makes this folder's recordings again. Usage: make.py PREFIX, where the release is installed."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

sys.dont_write_bytecode = True

import observe
from observe import RELEASED, Json


class Release:
    def __init__(self, prefix: Path, folder: Path) -> None:
        self.prefix, self.folder = prefix, folder

    def run(self, line: str) -> str:
        return subprocess.check_output([self.prefix / "bin/warpscope", *line.split()], cwd=self.folder, text=True,
                                       env={**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache")})

    def bench(self, line: str) -> Json:
        self.run(f"--bench {line} --json report.json")
        return json.loads((self.folder / "report.json").read_text())


def save(name: str, entries: Json) -> None:
    """One entry a line."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (RELEASED / name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


def save_cases(release: Release) -> None:
    """What all contexts have in common is saved once, and so is what all rows have."""
    cases = {line: observe.case(release.bench, line, release.folder) for line in observe.lines_of("cases.txt")}
    contexts = [case.pop("context") for case in cases.values()]
    rows = [row for case in cases.values() for row in case["rows"].values()]
    assert all(context == contexts[0] for context in contexts)
    assert all(row.pop("name") == row.pop("run_name") for row in rows)
    common = {key: value for key, value in rows[0].items() if all(row.get(key) == value for row in rows)}
    for row in rows:
        for key in common:
            del row[key]
    save("cases.json", {"context": contexts[0], "row": common, **cases})


def seeded_lines(flags: dict[str, list[str]], workloads: dict[str, Json]) -> Iterator[str]:
    # The positions of --pairs keep the order that the keys came in. The host's loops round alike everywhere.
    for pattern in workloads["sort"]["patterns"]:
        for key_type in flags["--type"]:
            yield f"sort --method qsort --size 300 --pairs --pattern {pattern} --type {key_type} --seed 7"
    for pattern in workloads["matmul"]["patterns"]:
        yield f"matmul --method loop --size 13x11x12 --pattern {pattern} --seed 7"
    for pattern in workloads["mat4"]["patterns"]:
        yield f"mat4 --method loop --size 20 --squarings 2 --pattern {pattern} --seed 7"
    for rng in flags["--rng"]:
        yield f"pi --method fp32,fp64,int32,int64 --size 1e5 --lanes 16 --rng {rng} --seed 7"
    for seed in ("", " --seed 12345678901234567890"):
        yield f"sort --method merge --size 300 --pairs{seed}"
        yield f"matmul --method naive --size 8 --pattern integers{seed}"
        yield f"mat4 --method copy --size 8 --squarings 1 --pattern integers{seed}"
        yield f"pi --method fp32 --size 1e5 --lanes 16{seed}"


def save_tuning(release: Release) -> None:
    """Also notes the shapes that each search tried, since any of them can be in somebody's cache."""
    cache, shapes = release.folder / "cache/warpscope/tuning.json", {}
    for path in ("gpu", "cpu"):
        log = release.run(f"--tune --size 8 --path {path} --device Portable")
        shapes[json.loads(cache.read_text())["entries"][-1]["slot"]] = re.findall(r"^  (\d+x\S+)", log, re.MULTILINE)
    shutil.copyfile(cache, RELEASED / "tuning.json")
    save("shapes.json", shapes)


def save_source(release: Release) -> None:
    release.run("--dump-source src")
    with tarfile.open(RELEASED / "source.tar.xz", "w:xz") as archive:
        for path in sorted(path for path in (release.folder / "src").rglob("*") if path.is_file()):
            entry = tarfile.TarInfo(str(path.relative_to(release.folder)))  # with no owner and no date
            entry.size = path.stat().st_size
            with path.open("rb") as data:
                archive.addfile(entry, data)


def make(release: Release) -> None:
    help_text, list_text = release.run("--help"), release.run("--list")
    (RELEASED / "help.txt").write_text(help_text)
    (RELEASED / "list.txt").write_text(list_text)
    save_cases(release)
    lines = seeded_lines(observe.flags_in(help_text), observe.workloads_in(list_text))
    save("seeded.json", {line: observe.seeded(release.bench, line, release.folder) for line in lines})
    release.bench(observe.COMPARED)
    shutil.copyfile(release.folder / "report.json", RELEASED / "report.json")
    save_tuning(release)
    save_source(release)
    shutil.copytree(release.prefix / "include", RELEASED / "include", dirs_exist_ok=True)
    (RELEASED / "program.txt").write_text(observe.program_output(RELEASED / "include", release.prefix, release.folder))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        make(Release(Path(sys.argv[1]).resolve(), Path(scratch)))
