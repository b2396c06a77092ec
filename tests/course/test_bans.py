"""What counts as using a forbidden name. Whole lessons are marked in test_lessons.py."""

from types import ModuleType, SimpleNamespace

import pytest

from zurg_logic.course.bans import forbidden_use

THEIRS = "from zurg_logic import solve\n"


@pytest.fixture
def refusal(tmp_path):
    def of(source, **neighbours):
        for name, text in {"lesson": source, **neighbours}.items():
            (tmp_path / f"{name}.py").write_text(text)
        exam = SimpleNamespace(names=["mine"], forbidden=["solve"], imports=[])
        return forbidden_use(exam, ModuleType("lesson"), tmp_path / "lesson.py", ["helper.py"])

    return of


@pytest.mark.parametrize(
    "source",
    [
        "from zurg_logic import *\ndef mine(): return solve()",
        f"{THEIRS}ways = []\nways.append(solve)\ndef mine(): return ways[0]()",
        f"{THEIRS}def other(solve): pass\ndef mine(): return other(solve)",
        "import zurg_logic as z\ndef solve(): return z.solve()\nmine = solve",
        "import zurg_logic as z\ndef mine(): return vars(z)['solve']()",
        "try:\n    from zurg_logic import solve as mine\nexcept ImportError: pass",
        "from near import *\ndef mine(): return far()",
    ],
)
def test_a_use(refusal, source):
    assert "may not use solve" in refusal(
        source, near="from away import far", away=f"{THEIRS}far = solve"
    )


@pytest.mark.parametrize(
    "source",
    [
        f"{THEIRS}def mine(solve): return solve",
        f"{THEIRS}def solve(): pass\ndef mine(): return solve()",
        f"{THEIRS}def mine(): return x.plans\nplans = solve()",
        f"{THEIRS}def mine(): return x\nif __name__ == '__main__': x = solve()",
        "class Way:\n    def solve(self): pass\ndef mine(): return Way().solve()",
        "from kanren import vars\ndef mine(): return vars(2), 'solve'",
        "def mine():\n    'Without solve.'\n    return getattr(1, 'real')",
        "from zurg_logic import Facts\ndef mine(row): return Facts, row.course",
        "from near import solve as mine",
        "from helper import mine",
        "def mine(x): return x.broken",
    ],
)
def test_no_use(refusal, source):
    others = {"near": "def solve(): pass", "helper": f"{THEIRS}mine = solve", "broken": "("}
    assert refusal(source, **others) is None
