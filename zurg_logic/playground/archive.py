"""The Python that the page loads: this package and what it imports, as installed here."""

import json
import re
from collections.abc import Iterator, Mapping
from importlib.metadata import Distribution, distribution
from pathlib import Path
from zipfile import ZipFile

from ..course.handout import to_json
from ..course.model import Course
from ..logic import InputError

_PACKAGE = Path(__file__).parent.parent
_LEFT_OUT = ("cli/", "course/lessons/", "examples/", "playground/page/")
_NOT_IN_THE_PAGE = {"typer", "prompt_toolkit", "pygments", "markdown-it-py"}
_COMPILED = (".pyc", ".so", ".pyd", ".c")  # MarkupSafe works without its compiled part


def write_archive(path: Path, courses: Mapping[str, Course]) -> None:
    with ZipFile(path, "w", strict_timestamps=False) as archive:
        files = dict(_own_files()) | dict(_files_needed_by("zurg-logic"))
        for name, file in files.items():
            if file.is_file() and file.suffix not in _COMPILED:
                archive.write(file, name)
        for name, course in courses.items():
            archive.writestr(f"courses/{name}.json", json.dumps(to_json(course)))


def _own_files() -> Iterator[tuple[str, Path]]:
    for file in sorted(_PACKAGE.rglob("*")):
        if not (name := file.relative_to(_PACKAGE).as_posix()).startswith(_LEFT_OUT):
            yield f"zurg_logic/{name}", file


def _files_needed_by(name: str) -> Iterator[tuple[str, Path]]:
    for needed in _requirements(distribution(name)):
        if (files := distribution(needed).files) is None:
            raise InputError(f"{needed} has no list of its files: install it again, with pip")
        for file in files:
            if file.parts[0] != ".." and file.name != "direct_url.json":  # these name local paths
                yield file.as_posix(), Path(file.locate())
        yield from _files_needed_by(needed)


def _requirements(package: Distribution) -> list[str]:
    """Those that hold for every Python and with no extra."""
    names = (re.split(r"[^\w.-]", line)[0] for line in package.requires or () if ";" not in line)
    return [name for name in names if name not in _NOT_IN_THE_PAGE]
