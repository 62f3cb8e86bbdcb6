"""What is noted of a run: by make.py of a release, and by the tests of today's program."""

import hashlib
import json
import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

RELEASED = Path(__file__).resolve().parent
RELEASES = sorted(RELEASED.glob("[0-9]*"), key=lambda folder: [int(part) for part in folder.name.split(".")])
ONCE = "--repeat 1 --device Portable --gl-device llvmpipe"  # some fields depend on the kind of device
COMPARED = f"--size 8 --method merge,naive,copy,fp32 --seed 7 --no-baseline {ONCE}"
TRACED = "transpose --method tiled --size 8 --source-dir src"
GRADED = "--check course --timeout 100 --json marks.json --csv marks.csv"
FAULTY = "transpose --method tiled --size 8,9x33 --pattern index --source-dir src"

# These are the same on every device. Of any other field, only the type is noted.
EXACT = {"name", "run_name", "run_type", "iterations", "threads", "time_unit", "verified", "report_version",
         "tile", "matrices", "matches", "finite", "hits", "darts", "trace_version", "warp", "check_version", "task", "outcome",
         "file", "array", "space", "kind"}
BY_CHANCE = {"note", "clock"}  # a row has these or not, as its times fall

Json = dict[str, Any]
Bench = Callable[[str], Json]  # the report of --bench with these options


def releases_with(name: str) -> list[Path]:
    found = [release for release in RELEASES if (release / name).exists()]
    assert found, f"no release has a {name}"
    return found


def lines_of(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if line and not line.startswith("#")]


def flags_in(help_text: str) -> dict[str, list[str]]:
    """Each flag of --help, with its choices. A flag that several workloads list has the choices of all."""
    found = re.findall(r"^  (--[\w-]+).*?(?:: (\w+(?:, \w+)+))?$", help_text, re.MULTILINE)
    flags = {}
    for flag, choices in found:
        flags.setdefault(flag, []).extend(re.findall(r"\w+", choices))
    return flags


def workloads_in(list_text: str) -> dict[str, Json]:
    """Each workload of --list: its key, its methods with their keys or roles, and its lists of names."""
    workloads = {}
    for name, key, body in re.findall(r"^(\S+) \((?:key (\d)|no picture)\)\n((?:  .*\n)+)", list_text, re.MULTILINE):
        methods = re.findall(r"^  (F\d+|host|peer| ) +(\S+)", body, re.MULTILINE)
        lists = re.findall(r"^  (\w+): +(.*)", body, re.MULTILINE)
        workloads[name] = {"key": key, "methods": {method: label.strip() for label, method in methods},
                           **{kind: names.split(", ") for kind, names in lists}}
    return workloads


def tasks_in(list_text: str) -> set[tuple[str, str]]:
    return set(re.findall(r"^  (\S+) +(OpenCL|GLSL) ", list_text, re.MULTILINE))


def fields(row: Json) -> Json:
    return {key: value if key in EXACT else f"<{type(value).__name__}>" for key, value in row.items() if key not in BY_CHANCE}


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:16]


def case(bench: Bench, line: str, folder: Path) -> Json:
    """The outline of the reports that a line of cases.txt gives."""
    shutil.copytree(RELEASED / "inputs", folder, dirs_exist_ok=True)
    report = bench(f"{line} {ONCE} --csv report.csv")
    output = re.search(r"--output (\S+)", line)
    return {"context": fields(report["context"]),
            "rows": {row["name"]: fields(row) for row in report["benchmarks"]},
            "skipped": {row["name"]: fields(row) for row in report["context"]["skipped"]},
            "columns": ",".join(columns(folder / "report.csv")),
            "output": output and digest(folder / output[1])}


def seeded(bench: Bench, line: str, folder: Path) -> str | list[int]:
    """The hits of each of Pi's methods, or the digest of another workload's result."""
    line += f" {ONCE} --no-baseline"
    if line.startswith("pi "):
        return [row["hits"] for row in bench(line)["benchmarks"]]
    bench(f"{line} --output out.npy")
    return digest(folder / "out.npy")


def remove_barrier(folder: Path) -> None:
    """Leaves a race in the tiled transpose of a source folder, for TRACED and FAULTY."""
    kernel = folder / "src/kernels/transpose/tiled.cl"
    kernel.write_text(kernel.read_text().replace("barrier(CLK_LOCAL_MEM_FENCE);", "").replace("= tile[x][y]", "= -tile[x][y]"))


def trace(report: Json) -> Json:
    """The outline of a trace's report."""
    return {"top": fields(report), "totals": fields(report["totals"]), "finding": fields(report["findings"][0]),
            **{f"{site['kind']} of {site['array']}": fields(site) for site in report["sites"]}}


def marks(folder: Path) -> Json:
    """The outline of what --check wrote to marks.json and marks.csv. Whether a row has a line is up to the grader."""
    report = json.loads((folder / "marks.json").read_text())
    return {"top": fields(report), "columns": dict.fromkeys(columns(folder / "marks.csv"), True),
            **{row["path"]: fields({**row, "line": row["line"] or 0}) for row in report["submissions"]}}


def peak_rows(report: Json) -> Json:
    """A row's size depends on the device, so it goes by its workload and method."""
    return {"/".join(row["name"].split("/")[:2]): fields({**row, "name": "", "run_name": ""}) for row in report["benchmarks"]}


def columns(path: Path) -> list[str]:
    return [name for name in path.read_text(encoding="utf-8-sig").splitlines()[0].split(",") if name not in BY_CHANCE]


def program_output(release: Path, headers: Path, prefix: Path, folder: Path) -> str:
    """What the release's program.c prints, compiled against these headers and linked to the library under the prefix."""
    package = next(prefix.rglob("warpscope.pc"))
    libraries = subprocess.check_output(["pkg-config", "--libs", package, "egl", "opengl"], text=True).split()
    subprocess.check_call(["cc", "-std=c17", "-Wall", "-Werror", f"-I{headers}", release / "program.c", *libraries,
                           "-o", folder / "program"])
    return subprocess.check_output([folder / "program"], text=True, timeout=300)


def load(path: Path) -> Json:
    return json.loads(path.read_text())
