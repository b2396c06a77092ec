"""Time the marking of a class, in which each student has solved the first course.

python benchmarks/marking.py [STUDENTS]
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

from jobs import ROOT, compile_package


def marking(folders: list[Path]) -> tuple[float, float]:
    """Seconds by the clock and of CPU."""
    zurg = [sys.executable, "-m", "zurg_logic"]
    compile_package()
    start, before = perf_counter(), os.times()
    command = [*zurg, "learn", "check", "--json", "--timeout", "600", *map(str, folders)]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE)
    seconds, after = perf_counter() - start, os.times()
    if [each["passed"] for each in json.loads(done.stdout)["folders"]] != [11] * len(folders):
        sys.exit("not every student got 11 of 11")
    return seconds, sum(after[2:4]) - sum(before[2:4])  # the user and system time of children


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("students", type=int, nargs="?", default=60)
    options = parser.parse_args()
    if options.students < 1:
        parser.error("there must be at least one student")
    with TemporaryDirectory() as name:
        scratch = Path(name)
        ZipFile(ROOT / "tests/course/samples/exercise_folder_1.zip").extractall(scratch)
        folders = [scratch / f"student{n}" for n in range(options.students)]
        for folder in folders:
            copytree(scratch / "solved", folder)
        clock, cpu = marking(folders)
    print(f"{options.students} students, 11 solved lessons each, {os.cpu_count()} cores")
    print(f"clock: {clock:.1f} s, CPU: {cpu:.1f} s")


if __name__ == "__main__":
    main()
