"""Cases that differ only in their times share their steps, unless the steps read the times."""

import pytest

from zurg_logic import ZURG, cases, count, load_rules
from zurg_logic.bridge.standard_rules import SHIPPED
from zurg_logic.planning.step_table import StepTable

LAST_LINE = "    return lall(allowed, "
VARS_OF = "\nfrom builtins import vars as vars_of\n"
EDITS = {
    "none": ("", ""),
    "costs": ("maxo", "pluso"),
    "a time in Python": (LAST_LINE, f"{LAST_LINE}leo(n, 1 + (puzzle.toys['Rex'] != 21)), "),
    "a time as a goal": (LAST_LINE, f"{LAST_LINE}timeo(puzzle, 'Rex', 20), "),
    "all its fields": (LAST_LINE, f"{LAST_LINE}leo(n, 1 + ('toys' in vars_of(puzzle))), "),
    "the limit": (LAST_LINE, f"{LAST_LINE}leo(getattr(puzzle, 'limit', 0), 90), "),
}


@pytest.mark.parametrize("edit", EDITS)
def test_sharing_changes_no_count(edit, tmp_path, monkeypatch):
    old, new = EDITS[edit]
    assert old in SHIPPED.read_text()
    (tmp_path / "mine.py").write_text(SHIPPED.read_text().replace(old, new) + VARS_OF)
    paths = load_rules(tmp_path / "mine.py", ZURG.replace(toys={**ZURG.toys, "Rex": range(9, 23)}))
    ranges = {"limit": range(85, 96, 10), "capacity": range(2, 4)}
    expected = [count(case.with_parts(shared=None)) for _, case in cases(paths, **ranges)]

    asked, ask = [], StepTable._edges_from  # by the search or by loops
    monkeypatch.setattr(StepTable, "_edges_from", lambda *args: asked.append(args) or ask(*args))
    assert [count(case) for _, case in cases(paths, **ranges)] == expected
    assert any(expected)
    assert (len(asked) < 2 * len(expected)) == (edit in ("none", "costs"))


def test_the_standard_rules_price_a_move_once_for_its_toys_times(monkeypatch):
    times = {"Rex": range(11, 21), "Hamm": range(11, 21)}
    paths = load_rules(SHIPPED, ZURG.replace(toys={**ZURG.toys, **times}))
    priced, price = [], StepTable._price
    monkeypatch.setattr(StepTable, "_price", lambda *args: priced.append(args) or price(*args))
    expected = [count(case.with_parts(shared=None)) for _, case in cases(paths)]
    unshared = len(priced)
    priced.clear()
    assert [count(case) for _, case in cases(paths)] == expected
    assert len(priced) < unshared / 3
