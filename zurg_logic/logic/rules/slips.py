"""The slips that Python lets through, or words badly. An error has its kind and place as data."""

from contextlib import suppress
from enum import Enum
from inspect import isfunction, unwrap
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..terms.signatures import signature_of


class Kind(Enum):
    """Each value is the advice."""

    TESTED = (
        "`and`, `or`, `not` and `if` do not work on goals: "
        "write lall(a, b) for `and`, conde([a], [b]) for `or` and `if`, and noto(a) for `not`"
    )
    COMPARED = (
        "a comparison in Python sees the logic variable, and not its value: "
        "write eq(a, b) for ==, diffo(a, b) for !=, membero for `in` and conde for `if`"
    )
    DROPPED = "this goal is made and then dropped: put it in the goal that you return"
    SHARED = 'var("name") is the same variable in every call: write var()'
    OUTSIDE = (
        "`{name}` is made outside the rule, so it is the same variable in every call: "
        "write {name} = var() inside the rule"
    )
    UNPACKED = "var() makes one variable: for {count}, write vars({count}), which is in kanren"
    UNCALLED = "var makes a variable only when it is called: write {name} = var()"
    NO_COMMA = "a comma is missing between two lists: write conde([a, b], [c])"
    BRACKETS = "conde takes one list, in brackets, for each alternative: write conde([a, b], [c])"
    CALLED_DECORATOR = "write @relation, with no brackets after it"
    ARGUMENTS = "wrong number of arguments: {usage} was given {count}{instead}"
    NO_DELAY = "{name} calls itself with no delay: put @relation on the line above `def {name}`"
    NO_RETURN = "{name} must return a goal: add the missing `return`"
    RETURNED = "{name} must return a goal, but {fault}"
    NO_GOAL = "{fault}"


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


class Slip(InputError):
    """With no `place`, it is at the user's last line in the traceback, if there is one."""

    def __init__(self, kind: Kind, place: Place | None = None, **words: object) -> None:
        super().__init__(kind)
        self.kind, self.place = kind, place
        self.advice: str = kind.value.format(**words)

    def __str__(self) -> str:
        return f"{self.place}: {self.advice}" if self.place else self.advice

    def __reduce__(self) -> Any:
        return InputError, (str(self),)


def not_a_goal(value: Any, maker: Any = None, place: Place | None = None) -> Slip:
    """`maker` is the function that gave the value in place of a goal, if that is known."""
    advice = "a goal is what eq, conde, lall or a relation returns"
    if value is None:
        advice = "look for a function that lacks its `return`"
    elif type(value) is bool:
        advice = "write eq or diffo, not == or !=, and lall or conde, not all or any"
    elif isinstance(value, list | tuple) and any(map(callable, value)):
        advice = "join a list of goals with lall(a, b), and give conde one list for each branch"
    fault = f"{value!r:.80} is not a goal: {advice}"
    if maker is None:
        return Slip(Kind.NO_GOAL, place, fault=fault)
    if code := getattr(unwrap(maker), "__code__", None):
        place = Place(code.co_filename, max(line or 0 for *_, line in code.co_lines()))
    kind = Kind.NO_RETURN if value is None else Kind.RETURNED
    return Slip(kind, place, name=getattr(maker, "__name__", "a rule"), fault=fault)


def wrong_arguments(function: Any, count: int, place: Place | None = None) -> Slip | None:
    """Python would name the last parameter as missing, whichever one was left out."""
    if not isfunction(function):
        return None
    signature, name = signature_of(function), function.__name__
    with suppress(TypeError):
        signature.bind(*range(count))
        return None
    usage = f"{name}({', '.join(signature.parameters)})"
    instead = ". To add two numbers, use pluso(a, b, total)" if name == "sumo" else ""
    return Slip(Kind.ARGUMENTS, place, usage=usage, count=count, instead=instead)
