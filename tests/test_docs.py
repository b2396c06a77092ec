"""Each page's examples run in order, in a folder of their own, and give the output shown.

A python, zurg or toml block opens with `# name`, and is saved under that name. A command must
succeed, unless it ends with `# exit N`. A game is given its lines that begin with `> `.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import zurg_logic

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PLAIN_COMMAND = re.compile(r"""zurg ((?:'[^']*'|"[^"$`\\]*"|[\w ./,=:-])*)""")
WITH_EXAMPLES = [page for page in PAGES if re.search("```(console|pycon)", page.read_text("utf-8"))]


def shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(command, shell=True, capture_output=True, env=os.environ | {"PATH": path})
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def output_of(example, zurg):
    """A command that needs nothing of a shell runs in this process, which is far quicker."""
    command, _, expected = example.partition("# exit ")
    plain = PLAIN_COMMAND.fullmatch(command)
    code, out, err = zurg(plain[1]) if plain else shell(command)
    assert code == int(expected or 0), command
    return out + err


def game_of(command, shown, zurg):
    typed = re.findall(r"^> (.*\n)", shown, re.MULTILINE)
    return zurg(command.removeprefix("zurg "), stdin="".join(typed).encode()).out


def as_case(page):
    marks = [pytest.mark.slow] if page.name in ("cookbook.md", "teachers.md") else []
    return pytest.param(page, id=page.name, marks=marks)


@pytest.mark.parametrize("page", list(map(as_case, WITH_EXAMPLES)))
def test_examples(page, zurg):
    shutil.copytree(ROOT / "examples", "examples")
    python = []
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "pycon":
            python.append(text)
        elif language == "console":
            for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, _, shown = example.partition("\n")
                is_game = command.split()[:2] == ["zurg", "play"]
                output = game_of(command, shown, zurg) if is_game else output_of(command, zurg)
                assert doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS), output
        elif language in ("python", "zurg", "toml"):
            Path(re.match(r"# (\S+)\n", text)[1]).write_text(text, "utf-8")
    session = doctest.DocTestParser().get_doctest("\n".join(python), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            assert anchor in anchors_of(target)


def test_the_reference_has_every_public_name():
    reference = (ROOT / "docs/python.md").read_text("utf-8")
    assert [name for name in zurg_logic.__all__ if not re.search(rf"`@?{name}\b", reference)] == []
