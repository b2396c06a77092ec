"""Whether a function does nothing but build goals, from its arguments and from constants.

The test is strict, since failing it costs only speed. See __init__.py for what it has to show.
"""

import builtins
import dis
import re
from collections import namedtuple
from collections.abc import Callable, Iterator
from enum import Enum
from fractions import Fraction
from functools import lru_cache, partial
from operator import is_
from types import (
    BuiltinFunctionType,
    CodeType,
    FunctionType,
    GeneratorType,
    MethodDescriptorType,
    ModuleType,
)
from typing import Any, NamedTuple

import kanren
from cons.core import ConsPair

from ..core.goals import Call
from ..core.terms import ATOMS, Compound, is_var, parts
from ..rules.assumptions import Assumption
from ..rules.trust import is_our_builder, is_trusted
from ..terms.records import Record
from ..terms.settings import Setting
from .own_lists import GROWING, changes_only_its_own

# No `is`, `try`, `match`, `import`, set, f-string, or assignment to a global or an attribute.
_INSTRUCTIONS = re.compile(
    r"LOAD_(FAST.*|CONST|COMMON_CONSTANT|SMALL_INT|GLOBAL|DEREF|CLOSURE|ATTR|METHOD)"
    r"|STORE_(FAST.*|DEREF|SUBSCR)|BUILD_(TUPLE|LIST|MAP|CONST_KEY_MAP|SLICE)|LIST_.*|MAP_ADD"
    r"|DICT_MERGE|UNPACK_.*|(PRE)?CALL.*|KW_NAMES|PUSH_NULL|RETURN_.*|MAKE_(CELL|FUNCTION)"
    r"|SET_FUNCTION_ATTRIBUTE|BINARY_.*|UNARY_.*|COMPARE_OP|CONTAINS_OP|TO_BOOL|JUMP_.*"
    r"|POP_JUMP.*(TRUE|FALSE)|GET_ITER|FOR_ITER|END_FOR|POP_(TOP|ITER)|YIELD_VALUE|RERAISE"
    r"|NOT_TAKEN|RESUME|NOP|CACHE|COPY|SWAP|COPY_FREE_VARS|EXTENDED_ARG"
)
# A function that is only ever given values cannot tell a hole from one, so it may do more.
_ON_VALUES = re.compile(r"IS_OP|POP_JUMP.*NONE|FORMAT_.*|CONVERT_VALUE|BUILD_STRING")
_PLAIN_FUNCTIONS = int, float, str, bool, Fraction, round, min, max, sum, sorted, any, all, ord, chr
_TEXT_METHODS = {name for name in dir(str) if not name.startswith(("_", "format"))}

_METHODS = GROWING | {"items", "keys", "values"}  # the only ones of Python's own that it may use
_AT_HAND = (str, tuple, list, dict, int, float, range, GeneratorType, Call, ConsPair, kanren.var)
_MOST_ITEMS = 200  # of a list or dict, which has to be looked at again and again
_PlainRecord = namedtuple("_PlainRecord", ())
_UNBOUND = object()


class _Code(NamedTuple):
    """What a function's code does, with that of the functions inside it."""

    is_plain: bool  # it keeps to the instructions above
    needs_values: bool  # for some of them
    compares: bool
    changes_in_place: bool  # as `append` and `+=` may
    global_names: tuple[str, ...]
    attributes: frozenset[str]


def is_pure(function: Any) -> bool:
    return pure_reach(function) is not None


def pure_reach(function: Any, setting: Setting | None = None) -> "Reach | None":
    """None unless the function is pure."""
    reach = Reach()
    if setting is None:  # for a function that it gives to computeo. Two would compare terms
        reach.methods |= _TEXT_METHODS - {"count", "index"}
    else:
        reach.known_attributes |= vars(type(setting)).get("readable", set())
    return reach if reach.is_pure(function) else None


def pure_on_values(function: Any) -> "Reach | None":
    """The same, for the function of a `guardo` or a `computeo`."""
    reach = Reach(has_values=True)
    return reach if reach.is_pure(function) else None


class Reach:
    """All that a function can get at."""

    def __init__(self, has_values: bool = False) -> None:
        self._has_values = has_values
        self.assumed: list[Assumption] = []
        self.methods = _METHODS | (_TEXT_METHODS if has_values else set())
        self.known_attributes: set[str] = set()  # those that are proved to be constants
        self._values: dict[int, Any] = {}
        self._codes: list[_Code] = []
        self._changing: list[CodeType] = []  # those that change something in place
        self._has_collections = False  # a list or a dict
        self._todo: list[Any] = []

    def is_pure(self, function: Any) -> bool:
        self._todo.append(function)
        looked_up: set[tuple[ModuleType, str]] = set()
        while self._todo:
            value = self._todo.pop()
            if id(value) not in self._values:
                self._values[id(value)] = value
                if not self._take_in(value):
                    return False
            if not self._todo:
                for module, name in set(self._attributes_of_modules()) - looked_up:
                    looked_up.add((module, name))
                    self.known_attributes.add(name)
                    self._assume(partial(getattr, module, name, _UNBOUND))
        if self._has_collections and not all(map(changes_only_its_own, self._changing)):
            return False
        return self._reads_only_constants() and not self._may_compare_silently()

    def _take_in(self, value: Any) -> bool:
        """Whether the value itself is harmless. What it holds is queued."""
        kind = type(value)
        if kind in ATOMS or kind is ModuleType or is_var(value) or is_trusted(value):
            return True
        if self._has_values and _is_plain_built_in(value):
            return True
        if kind is FunctionType:
            return self._take_in_function(value)
        if isinstance(value, type):
            return self._take_in_class(value)
        if kind is list or kind is dict:
            before = value.copy()  # at one stroke, since another thread may be changing it
            self._has_collections = True
            self.assumed.append((partial(_is_unchanged, value, before), True))
            self._todo += parts(before, {})
            return len(before) <= _MOST_ITEMS
        if kind is tuple or kind is ConsPair or isinstance(value, Compound):
            self._todo += parts(value, {})
            return True
        if isinstance(value, tuple | Enum):
            self._todo += [kind, *parts(value, {})]
            return True
        return False

    def _take_in_function(self, function: FunctionType) -> bool:
        code = _read_code(function.__code__)
        self._codes.append(code)
        if code.changes_in_place:
            self._changing.append(function.__code__)
        for name in code.global_names:
            self._assume(partial(_global_value, function.__globals__, name))
        for cell in function.__closure__ or ():
            self._assume(partial(_contents, cell))
        if function.__defaults__ or function.__kwdefaults__:
            self._assume(lambda: function.__defaults__)
            self._assume(lambda: function.__kwdefaults__)
        return code.is_plain and (self._has_values or not code.needs_values)

    def _take_in_class(self, kind: Any) -> bool:
        """A record passes. So does an enum or a named tuple, if it has no methods of its own."""
        if kind.__bases__ == (Record,):
            return True
        if issubclass(kind, Enum):
            self.known_attributes.update(kind.__members__)
            self._todo += kind.__members__.values()
            own = [each for base in kind.__mro__ for each in vars(base).values() if _is_users(each)]
            return not own
        if kind.__bases__ != (tuple,) or not hasattr(kind, "_fields"):
            return False
        self.known_attributes.update(kind._fields)
        self._todo += kind._field_defaults.values()
        methods = {name: each for name, each in vars(kind).items() if type(each) is FunctionType}
        standard = {
            name: getattr(each, "__code__", None) for name, each in vars(_PlainRecord).items()
        }
        methods.pop("__annotate_func__", None)
        return all(each.__code__ is standard.get(name) for name, each in methods.items())

    def _assume(self, look_up: Callable[[], Any]) -> None:
        value = look_up()
        self.assumed.append((look_up, value))
        self._todo.append(value)

    def _attributes(self) -> set[str]:
        return {name for code in self._codes for name in code.attributes}

    def _attributes_of_modules(self) -> Iterator[tuple[ModuleType, str]]:
        """Whichever the code might mean."""
        for value in self._values.values():
            if type(value) is ModuleType:
                yield from ((value, name) for name in self._attributes() if hasattr(value, name))

    def _reads_only_constants(self) -> bool:
        """We cannot tell on which object an attribute is read, so it must be safe on all."""
        names = self._attributes() - self.methods
        if not names <= self.known_attributes:
            return False
        if any(hasattr(kind, name) for kind in _AT_HAND for name in names):
            return False
        objects = (v for v in self._values.values() if not isinstance(v, type | ModuleType))
        return all(self._attributes().isdisjoint(getattr(v, "__dict__", ())) for v in objects)

    def _may_compare_silently(self) -> bool:
        compares = any(code.compares for code in self._codes)
        return compares and any(map(_compares_silently, self._values.values()))


def _is_plain_built_in(value: Any) -> bool:
    if type(value) is MethodDescriptorType:
        return value.__objclass__ is str and value.__name__ in _TEXT_METHODS
    is_from_math = type(value) is BuiltinFunctionType and value.__module__ == "math"
    return is_from_math or any(value is each for each in _PLAIN_FUNCTIONS)


def _compares_silently(value: Any) -> bool:
    """Whether it is, or makes, a term whose `==` answers without asking a hole."""
    if isinstance(value, type) and (is_our_builder(value) or issubclass(value, Record)):
        return True
    return isinstance(value, Compound) or type(value) is ConsPair or value is ConsPair


def _is_users(attribute: Any) -> bool:
    return type(attribute) is FunctionType and attribute.__module__ != "enum"


def _is_unchanged(collection: Any, before: Any) -> bool:
    now, then = parts(collection.copy(), {}), parts(before, {})
    return len(now) == len(then) and all(map(is_, now, then))


def _global_value(scope: dict[str, Any], name: str) -> Any:
    return scope[name] if name in scope else getattr(builtins, name, _UNBOUND)


def _contents(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:  # not assigned yet
        return _UNBOUND


@lru_cache(1024)
def _read_code(code: CodeType) -> _Code:
    instructions = _instructions(code)

    def operands(*opnames: str) -> list[Any]:
        return [each.argval for each in instructions if each.opname in opnames]

    attributes = frozenset(operands("LOAD_ATTR", "LOAD_METHOD"))
    assigns = any(each.argrepr.endswith("=") for each in instructions if each.opname == "BINARY_OP")
    others = [each.opname for each in instructions if not _INSTRUCTIONS.fullmatch(each.opname)]
    is_plain = (
        all(map(_ON_VALUES.fullmatch, others))
        and set(operands("STORE_DEREF")).isdisjoint(code.co_freevars)
        and not any(name.startswith("_") for name in attributes)
    )
    global_names = tuple(dict.fromkeys(operands("LOAD_GLOBAL")))
    return _Code(
        is_plain=is_plain,
        needs_values=bool(others),
        compares=bool(operands("COMPARE_OP", "CONTAINS_OP")),
        changes_in_place=assigns or bool(attributes & GROWING or operands("STORE_SUBSCR")),
        global_names=global_names,
        attributes=attributes,
    )


def _instructions(code: CodeType) -> list[dis.Instruction]:
    found: list[dis.Instruction] = []
    for each in dis.get_instructions(code):
        # Python 3.14 itself asks `tuple is tuple` before it runs tuple(... for ...) in line.
        follows_type = found and (found[-1].opname, found[-1].argrepr) in _BUILT_IN_TYPES
        if not (each.opname == "IS_OP" and follows_type):
            found.append(each)
    for constant in code.co_consts:
        if type(constant) is CodeType:
            found += _instructions(constant)
    return found


_BUILT_IN_TYPES = {("LOAD_COMMON_CONSTANT", "tuple"), ("LOAD_COMMON_CONSTANT", "list")}
