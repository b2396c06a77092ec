"""Time the marking of a class, in which each student has solved the first course.

python benchmarks/marking.py [STUDENTS] [--release]
"""

import json
import os
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from time import perf_counter
from zipfile import ZipFile

from release import ROOT, compile_package, unpack

TARGET = 1 / 3


def marking(source: Path, folders: list[Path]) -> tuple[float, float]:
    """Seconds by the clock and of CPU, for the package in `source`."""
    zurg = [sys.executable, "-m", "zurg_logic"]
    compile_package(source)
    start, before = perf_counter(), os.times()
    command = [*zurg, "learn", "check", "--json", "--timeout", "600", *map(str, folders)]
    done = subprocess.run(command, cwd=source, stdout=subprocess.PIPE)
    seconds, after = perf_counter() - start, os.times()
    if [each["passed"] for each in json.loads(done.stdout)["folders"]] != [11] * len(folders):
        sys.exit(f"{source} did not give every student 11 of 11")
    return seconds, sum(after[2:4]) - sum(before[2:4])  # the user and system time of children


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int, nargs="?", default=60)
    parser.add_argument("--release", action="store_true", help="also time the first release")
    options = parser.parse_args()
    if options.students < 1:
        parser.error("there must be at least one student")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        ZipFile(ROOT / "tests/course/samples/exercise_folder_1.zip").extractall(scratch)
        folders = [scratch / f"student{n}" for n in range(options.students)]
        for folder in folders:
            copytree(scratch / "solved", folder)
        theirs = marking(unpack(scratch / "release"), folders) if options.release else None
        ours = marking(ROOT, folders)
    print(f"{options.students} students, 11 solved lessons each, {os.cpu_count()} cores")
    if theirs is None:
        print(f"clock: {ours[0]:.1f} s, CPU: {ours[1]:.1f} s")
        return 0
    for measure, then, now in zip(("clock", "CPU"), theirs, ours, strict=True):
        if then:  # Windows does not count the CPU time of children
            print(f"{measure}: {now:.1f} s against {then:.1f} s, a ratio of {now / then:.2f}")
    met = ours[0] <= TARGET * theirs[0]
    print(f"target, at most {TARGET:.2f} by the clock: {'met' if met else 'missed'}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
