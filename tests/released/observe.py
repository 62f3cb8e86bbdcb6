"""What is noted of a run: by make.py of the release, and by the tests of today's program."""

import hashlib
import json
import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

RELEASED = Path(__file__).resolve().parent
ONCE = "--repeat 1 --device Portable --gl-device llvmpipe"  # some fields depend on the kind of device
COMPARED = f"--size 8 --method merge,naive,copy,fp32 --seed 7 --no-baseline {ONCE}"

# These are the same on every device. Of any other field, only the type is noted.
EXACT = {"name", "run_name", "run_type", "iterations", "threads", "time_unit", "verified", "report_version",
         "tile", "matrices", "matches", "finite", "hits", "darts"}

Json = dict[str, Any]
Bench = Callable[[str], Json]  # the report of --bench with these options


def lines_of(name: str) -> list[str]:
    return [line for line in (RELEASED / name).read_text().splitlines() if line and not line.startswith("#")]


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
    for name, key, body in re.findall(r"^(\S+) \(key (\d)\)\n((?:  .*\n)+)", list_text, re.MULTILINE):
        methods = re.findall(r"^  (F\d+|host|peer| ) +(\S+)", body, re.MULTILINE)
        lists = re.findall(r"^  (\w+): +(.*)", body, re.MULTILINE)
        workloads[name] = {"key": key, "methods": {method: label.strip() for label, method in methods},
                           **{kind: names.split(", ") for kind, names in lists}}
    return workloads


def fields(row: Json) -> Json:
    return {key: value if key in EXACT else f"<{type(value).__name__}>" for key, value in row.items()}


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
            "columns": (folder / "report.csv").read_text().splitlines()[0],
            "output": output and digest(folder / output[1])}


def seeded(bench: Bench, line: str, folder: Path) -> str | list[int]:
    """The hits of each of Pi's methods, or the digest of another workload's result."""
    line += f" {ONCE} --no-baseline"
    if line.startswith("pi "):
        return [row["hits"] for row in bench(line)["benchmarks"]]
    bench(f"{line} --output out.npy")
    return digest(folder / "out.npy")


def program_output(headers: Path, prefix: Path, folder: Path) -> str:
    """What program.c prints, compiled against these headers and linked to the library under the prefix."""
    package = next(prefix.rglob("warpscope.pc"))
    libraries = subprocess.check_output(["pkg-config", "--libs", package, "egl", "opengl"], text=True).split()
    subprocess.check_call(["cc", "-std=c17", "-Wall", "-Werror", f"-I{headers}", RELEASED / "program.c", *libraries,
                           "-o", folder / "program"])
    return subprocess.check_output([folder / "program"], text=True, timeout=300)


def load(name: str) -> Json:
    return json.loads((RELEASED / name).read_text())
