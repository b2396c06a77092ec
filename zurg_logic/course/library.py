"""The list library holds the answers to exercises, so only a lesson that imports it may use it."""

import re
from types import ModuleType

import zurg_logic

from .model import Exam

LIST_RELATIONS = {"appendo", "selecto", "permutationo", "reverseo", "lasto", "ntho", "sorto"}


def taken_from_library(exam: Exam, module: ModuleType, used: set[str]) -> str | None:
    """`used` has the words for what the exercise borrows, with `module.name` for each import."""
    names = vars(module).keys() & {*exam.names, *LIST_RELATIONS}
    ours = {name for name in names if vars(module)[name] is getattr(zurg_logic, name, ...)}
    if asked := ours.intersection(exam.names):  # as after a late `from zurg_logic import *`
        return min(asked)
    allowed = set(re.findall(r"\w+", " ".join(exam.imports))).difference(exam.names)
    for name in sorted((LIST_RELATIONS - allowed) & used):
        homes = {word.partition(".")[0] for word in used if word.endswith(f".{name}")}
        if "zurg_logic" in homes or name in ours or ("zurg_logic" in used and not homes):
            return name
    return None
