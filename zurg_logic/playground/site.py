"""Building the site: `index.html`, and a folder of assets that has a new name each time.

The new name keeps browsers from mixing two builds, and lets a build replace another in one step.
"""

import json
import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ..course.catalogue import FIRST, find_course, shipped_names
from ..course.model import Course
from ..logic import InputError
from ..views.files import write_whole
from .archive import write_archive
from .shelves import course_shelf, examples

_PAGE = Path(__file__).with_name("page")
_OURS = re.compile(r"<!-- A zurg-logic playground, with its files in (assets-[0-9a-f]{8}) -->")
_COMPLAINT = re.compile(r"(?m)^(?:npm (?:error|ERR!)|\w*Error:) +(?!code|syscall|errno)(\S.{,200})")


def build_site(folder: Path, courses: Sequence[str] = ()) -> int:
    """The site's size in bytes. With no courses named, it has the shipped ones."""
    old_assets = _assets_in(folder)
    npm, node = shutil.which("npm"), shutil.which("node")
    if not (npm and node):
        raise InputError("building the playground needs npm: install Node.js 18 or later")
    shelves, checked = [examples()], dict[str, Course]()
    for typed in courses or sorted(shipped_names(), key=lambda name: name != FIRST):
        name = Path(os.path.abspath(os.path.expanduser(typed))).name
        if name in ("link", *(shelf["name"] for shelf in shelves)):
            raise InputError(f"the site already uses the name {name}: rename the course's folder")
        shelf, checked[name] = course_shelf(find_course(typed), name)
        shelves.append(shelf)
    with TemporaryDirectory() as scratch:
        page = Path(scratch, "page")
        shutil.copytree(_PAGE, page, ignore=shutil.ignore_patterns("node_modules"))
        write_archive(page / "sources.zip", checked)
        install = [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        _run(install, page, "npm could not fetch Pyodide and the editor")
        _run([node, "build.mjs"], page, "Node.js could not build the page")
        write_whole(page / "assets/catalogue.json", json.dumps(shelves))
        assets = _publish(page, folder)
    if old_assets:
        shutil.rmtree(old_assets, ignore_errors=True)
    return sum(file.stat().st_size for file in [folder / "index.html", *assets.iterdir()])


def _assets_in(folder: Path) -> Path | None:
    """Those of an earlier build. Hidden files, such as .git, may be there before the first."""
    if not os.path.lexists(folder):
        return None
    if not folder.is_dir():
        raise InputError(f"{folder} is a file: name a folder for the site")
    index = folder / "index.html"
    if index.is_file() and (mark := _OURS.search(index.read_text("utf-8", "replace"))):
        return folder / mark[1]
    if any(not name.startswith(".") for name in os.listdir(folder)):
        raise InputError(f"{folder} has files in it and is not a playground: name a new folder")
    return None


def _run(command: list[str], folder: Path, failure: str) -> None:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        said = _COMPLAINT.findall(done.stderr)
        raise InputError(f"{failure}: {said[0] if said else f'exit code {done.returncode}'}")


def _publish(page: Path, folder: Path) -> Path:
    assets, is_new = folder / f"assets-{os.urandom(4).hex()}", not folder.exists()
    index = (page / "index.html").read_text("utf-8").replace("ASSETS", assets.name)
    try:
        assets.mkdir(parents=True)
        for file in (page / "assets").iterdir():
            shutil.copyfile(file, assets / file.name)
        write_whole(folder / "index.html", index)
    except BaseException as error:
        shutil.rmtree(folder if is_new else assets, ignore_errors=True)
        if isinstance(error, OSError):
            raise InputError(f"cannot write the site to {folder}: {error.strerror}") from None
        raise
    return assets
