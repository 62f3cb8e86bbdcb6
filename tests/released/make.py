#!/usr/bin/env python3
"""Makes a release's recordings, in the folder that has its number. Usage: make.py PREFIX, where the release is installed."""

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
sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))

import observe  # noqa: E402
from observe import RELEASED, Json  # noqa: E402
from solutions import GAPS  # noqa: E402


class Release:
    def __init__(self, prefix: Path, folder: Path) -> None:
        self.prefix, self.folder = prefix, folder
        self.home = RELEASED / re.search(r"\d+\.\d+\.\d+", self.run("--version"))[0]

    def run(self, line: str, status: int = 0) -> str:
        result = subprocess.run([self.prefix / "bin/warpscope", *line.split()], cwd=self.folder, text=True,
                                stdout=subprocess.PIPE, env={**os.environ, "XDG_CACHE_HOME": str(self.folder / "cache")})
        assert result.returncode == status, f"{line}\n{result.stdout}"
        return result.stdout

    def bench(self, line: str) -> Json:
        self.run(f"--bench {line} --json report.json")
        return json.loads((self.folder / "report.json").read_text())


def save(path: Path, entries: Json) -> None:
    """One entry a line."""
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def save_cases(release: Release) -> None:
    """What all contexts have in common is saved once, and so is what all rows have."""
    cases = {line: observe.case(release.bench, line, release.folder) for line in observe.lines_of(release.home / "cases.txt")}
    contexts = [case.pop("context") for case in cases.values()]
    rows = [row for case in cases.values() for row in case["rows"].values()]
    assert all(context == contexts[0] for context in contexts)
    assert all(row.pop("name") == row.pop("run_name") for row in rows)
    common = {key: value for key, value in rows[0].items() if all(row.get(key) == value for row in rows)}
    for row in rows:
        for key in common:
            del row[key]
    save(release.home / "cases.json", {"context": contexts[0], "row": common, **cases})


def seeded_lines(flags: dict[str, list[str]], workloads: dict[str, Json]) -> Iterator[str]:
    # The positions of --pairs keep the order that the keys came in. The host's loops round alike everywhere.
    for pattern in workloads["sort"]["patterns"]:
        for key_type in dict.fromkeys(flags["--type"]):
            yield f"sort --method qsort --size 300 --pairs --pattern {pattern} --type {key_type} --seed 7"
    for pattern in workloads["matmul"]["patterns"]:
        yield f"matmul --method loop --size 13x11x12 --pattern {pattern} --seed 7"
    for pattern in workloads["mat4"]["patterns"]:
        yield f"mat4 --method loop --size 20 --squarings 2 --pattern {pattern} --seed 7"
    for rng in flags["--rng"]:
        yield f"pi --method fp32,fp64,int32,int64 --size 1e5 --lanes 16 --rng {rng} --seed 7"
    for lengths in flags.get("--lengths", []):
        yield f"sort --method qsort --size 300 --pairs --segments 9 --lengths {lengths} --seed 7"
    for pattern in workloads.get("scan", {}).get("patterns", []):
        yield f"reduce --method loop --size 300 --pattern {pattern} --seed 7"
        for number_type in workloads["scan"]["types"]:
            yield f"scan --method loop --size 300 --pattern {pattern} --type {number_type} --seed 7"
    for pattern in workloads.get("transpose", {}).get("patterns", []):
        yield f"transpose --method loop --size 23x17 --pattern {pattern} --seed 7"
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
    shutil.copyfile(cache, release.home / "tuning.json")
    save(release.home / "shapes.json", shapes)


def save_folder(release: Release, folder: str, name: str) -> None:
    with tarfile.open(release.home / name, "w:xz") as archive:
        for path in sorted(path for path in (release.folder / folder).rglob("*") if path.is_file()):
            entry = tarfile.TarInfo(str(path.relative_to(release.folder)))  # with no owner and no date
            entry.size = path.stat().st_size
            with path.open("rb") as data:
                archive.addfile(entry, data)


def save_exercises(release: Release) -> None:
    release.run("--exercises course/written")
    (release.folder / "course/solved").mkdir()
    for name, gap in GAPS.items():
        text = (release.folder / "course/written" / name).read_text()
        (release.folder / "course/solved" / name).write_text(re.sub(r"// TODO.*", gap, text))
    save_folder(release, "course", "exercises.tar.xz")
    release.run(observe.GRADED, status=1)
    save(release.home / "marks.json", observe.marks(release.folder))


def save_faults(release: Release) -> None:
    observe.remove_barrier(release.folder)
    release.run(f"{observe.TRACED} --trace trace.json", status=1)
    save(release.home / "trace.json", observe.trace(observe.load(release.folder / "trace.json")))
    release.run(f"--conform {observe.FAULTY} --failures found", status=1)
    shutil.copyfile(release.folder / "found/failures.txt", release.home / "failures.txt")


def save_peaks(release: Release) -> None:
    release.run("--peaks --repeat 1 --json peaks.json")
    save(release.home / "peak_rows.json", observe.peak_rows(observe.load(release.folder / "peaks.json")))
    shutil.copyfile(release.folder / "cache/warpscope/peaks.json", release.home / "peaks.json")


def make(release: Release) -> None:
    help_text, list_text = release.run("--help"), release.run("--list")
    (release.home / "help.txt").write_text(help_text)
    (release.home / "list.txt").write_text(list_text)
    save_cases(release)
    flags = observe.flags_in(help_text)
    earlier = observe.RELEASES[:observe.RELEASES.index(release.home)]
    recorded = {line for other in earlier for line in observe.load(other / "seeded.json")}
    lines = [line for line in seeded_lines(flags, observe.workloads_in(list_text)) if line not in recorded]
    save(release.home / "seeded.json", {line: observe.seeded(release.bench, line, release.folder) for line in lines})
    release.bench(observe.COMPARED)
    shutil.copyfile(release.folder / "report.json", release.home / "report.json")
    save_tuning(release)
    release.run("--dump-source src")
    save_folder(release, "src", "source.tar.xz")
    for flag, save_more in (("--exercises", save_exercises), ("--conform", save_faults), ("--peaks", save_peaks)):
        if flag in flags:
            save_more(release)
    headers = shutil.copytree(release.prefix / "include", release.home / "include", dirs_exist_ok=True)
    (release.home / "program.txt").write_text(observe.program_output(release.home, headers, release.prefix, release.folder))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        make(Release(Path(sys.argv[1]).resolve(), Path(scratch)))
