"""What the checker asks about each lesson, and the answers that it expects.

No answer comes from running a solution: each is written out, or worked out in plain Python.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from ..bridge.moves import back, forward
from ..logic.terms import Term

Rows = Sequence[tuple[str, str]]


class Question(NamedTuple):
    """The goals are Python, with x, y and z as unknowns.

    An answer is the value of x, or a tuple if there are more unknowns or none.
    `facts` replaces the rows of the student's tables, from this question on.
    """

    goals: str
    answers: Sequence[Term]
    facts: Mapping[str, Rows] = {}


class Exam(NamedTuple):
    names: tuple[str, ...]  # that the student's file must define
    questions: list[Question]


YES: list[Term] = [()]
NO: list[Term] = []

_FAMILY = [("Ida", "Jo"), ("Ida", "Kit"), ("Lev", "Kit"), ("Lev", "Max"), ("Jo", "Ned")]
_SIBLINGS = [("Jo", "Kit"), ("Kit", "Jo"), ("Kit", "Max"), ("Max", "Kit")]
_CHILDREN = [(child, parent) for parent, child in _FAMILY]

# A chain from a down to g, which is deeper than anyone would write out, and a fork.
_CHAIN = list(zip("abcdef", "bcdefg", strict=True))
_FORK = [("pin", "tin"), ("tin", "bag"), ("bag", "van"), ("cap", "jar"), ("jar", "tub")]
_FORK += [("tub", "van"), ("map", "car")]
_LEVELS = [["pin", "cap"], ["tin", "jar"], ["bag", "tub"], ["map"]]

_ESCORTS = [
    (guide, a, b, max(guide, a) + guide + max(guide, b))
    for guide, a, b in product(range(1, 31), repeat=3)
]

_TRIO = 'Puzzle({"Ann": 1, "Bob": 2, "Cy": 4}, limit=7)'
_TRIO_PLANS = [
    ([forward(guide, first), back(guide), forward(guide, second)], total)
    for guide, first, second, total in [
        ("Ann", "Bob", "Cy", 7),
        ("Ann", "Cy", "Bob", 7),
        ("Bob", "Ann", "Cy", 8),
        ("Bob", "Cy", "Ann", 8),
        ("Cy", "Ann", "Bob", 12),
        ("Cy", "Bob", "Ann", 12),
    ]
]

_HOUSE = [("a", "b"), ("c", "b"), ("c", "d"), ("d", "e"), ("e", "c"), ("f", "e"), ("y", "z")]

_LONG_PLAN = (
    '[forward("Buzz", "Rex"), back("Rex"), forward("Woody", "Rex"), back("Woody"), '
    'forward("Woody", "Hamm"), back("Hamm"), forward("Hamm"), back("Rex")]'
)
_SIX = 'Puzzle({"Ann": 1, "Bob": 2, "Cy": 10, "Dee": 11, "Eve": 12, "Flo": 13})'

_FROGS_FIRST = ["F slides", "T jumps", "T slides", "F jumps", "F jumps", "T slides", "T jumps"]
_FROGS_FIRST += ["F slides"]
_TOADS_FIRST = [move.translate(str.maketrans("FT", "TF")) for move in _FROGS_FIRST]

EXAMS = {
    "unification": Exam(
        ("swapo",),
        [
            Question("swapo((1, 2), x)", [(2, 1)]),
            Question('swapo(x, ("Rex", "Hamm"))', [("Hamm", "Rex")]),
            Question("swapo((x, 7), (y, (8, 9)))", [((8, 9), 7)]),
            Question("swapo((1, 2), x), swapo((3, 4), y)", [((2, 1), (4, 3))]),
            Question("swapo((3, 3), (3, 3))", YES),
            Question("swapo((1, 2), (1, 2))", NO),
            Question("swapo((1, 2, 3), x)", NO),
        ],
    ),
    "facts": Exam(
        ("parento", "childo"),
        [
            Question(
                "parento(x, y)", [("Ann", "Bob"), ("Ann", "Cy"), ("Dee", "Cy"), ("Bob", "Eve")]
            ),
            Question('childo("Cy", x)', ["Ann", "Dee"]),
            Question('childo(x, "Ann")', ["Bob", "Cy"]),
            Question("childo(x, y)", _CHILDREN, {"parento": _FAMILY}),
        ],
    ),
    "and-or": Exam(
        ("parento", "siblingo", "closeo"),
        [
            Question('siblingo("Kit", x)', ["Jo", "Max"], {"parento": _FAMILY}),
            Question('siblingo(x, "Ned")', NO),
            Question("siblingo(x, y)", _SIBLINGS),
            Question('closeo("Jo", x)', ["Ida", "Ned", "Kit"]),
            Question('closeo(x, "Max")', ["Lev", "Kit"]),
            Question("closeo(x, y)", _FAMILY + _CHILDREN + _SIBLINGS),
        ],
    ),
    "recursion": Exam(
        ("ino", "insideo", "levelo"),
        [
            Question('insideo("a", x)', list("bcdefg"), {"ino": _CHAIN}),
            Question('insideo(x, "d")', list("abc")),
            Question("insideo(x, y)", [(x, y) for x, y in product("abcdefg", repeat=2) if x < y]),
            Question('levelo("bag", x)', ["bag", "tub"], {"ino": _FORK}),
            Question('levelo(x, "pin")', ["pin", "cap"]),
            Question("levelo(x, y)", [p for level in _LEVELS for p in product(level, level)]),
        ],
    ),
    "backwards": Exam(
        ("picko",),
        [
            Question("picko(x, [1, 2, 3], y)", [(1, [2, 3]), (2, [1, 3]), (3, [1, 2])]),
            Question("picko(x, [], y)", NO),
            Question("picko(9, [1, 2], x)", NO),
            Question("picko(1, [1, 2, 1], x)", [[2, 1], [1, 2]]),
            Question("picko(x, [1, 2, 3, 4, 5, 6, 7], [1, 2, 3, 4, 5, 6])", [7]),
            Question("picko(x, [1, 2, 3], [3, 1])", NO),
            Question("picko(0, x, [1, 2])", [[0, 1, 2], [1, 0, 2], [1, 2, 0]]),
        ],
    ),
    "arithmetic": Exam(
        ("escorto",),
        [
            Question("escorto(2, 7, 11, x), labelo(x)", [20]),
            Question("escorto(9, 3, 4, x), labelo(x)", [27]),
            Question("escorto(30, 30, 30, x), labelo(x)", [90]),
            Question("escorto(x, 6, 8, 22), labelo(x)", [7]),
            Question("escorto(x, 6, 8, var()), labelo(x)", range(1, 31)),
            Question(
                "escorto(3, x, y, 38), labelo(x, y)",
                [(a, b) for guide, a, b, total in _ESCORTS if (guide, total) == (3, 38)],
            ),
            Question(
                "escorto(x, y, z, 6), labelo(x, y, z)", [e[:3] for e in _ESCORTS if e[3] == 6]
            ),
            Question("escorto(1, 31, 1, x), labelo(x)", NO),
            Question("escorto(1, 1, 31, x), labelo(x)", NO),
        ],
    ),
    "states": Exam(
        ("rafto",),
        [
            Question('rafto(("left", 7, 2), 2, x)', [("right", 5, 4)]),
            Question('rafto(("left", 1, 4), x, y), labelo(x)', [(1, ("right", 0, 5))]),
            Question(
                'rafto(("right", 0, 5), x, y), labelo(x)',
                [(1, ("left", 1, 4)), (2, ("left", 2, 3))],
            ),
            Question('rafto(("right", 4, 0), x, y), labelo(x)', NO),
            Question('rafto(("left", 500, 0), x, ("right", 498, 2)), labelo(x)', [2]),
            Question('rafto(x, y, ("right", 3, 1)), labelo(y)', [(("left", 4, 0), 1)]),
            Question('rafto(x, y, ("left", 1, 6)), labelo(y)', [(("right", 0, 7), 1)]),
        ],
    ),
    "escape": Exam(
        ("finisho", "getawayo"),
        [
            Question('finisho(ZURG, state("right", []), x, y)', [([], 0)]),
            Question('finisho(ZURG, state("left", ["Hamm"]), [], x)', NO),
            Question(
                'finisho(ZURG, state("right", ["Rex"]), x, y)',
                [
                    ([back(toy), forward(toy, "Rex")], total)
                    for toy, total in [("Buzz", 25), ("Woody", 30), ("Hamm", 50)]
                ],
            ),
            Question(f'finisho({_TRIO}, state("left", ["Ann", "Bob", "Cy"]), x, y)', _TRIO_PLANS),
            Question('finisho(ZURG, state("right", ["Rex"]), [back(x), var()], 30)', ["Woody"]),
            Question(f"getawayo({_TRIO}, x, y)", _TRIO_PLANS[:2]),
            Question(
                "getawayo(ZURG, [var(), back(x), var(), var(), var()], 60)", ["Buzz", "Woody"]
            ),
            Question('getawayo(Puzzle({"Ann": 3, "Bob": 8}, limit=7), x, y)', NO),
        ],
    ),
    "loops": Exam(
        ("doubleo", "dooro", "linkedo"),
        [
            Question("doubleo([7, 8, 9], x)", [[7, 7, 8, 8, 9, 9]]),
            Question("doubleo(x, [4, 4, 4, 4, 5, 5])", [[4, 4, 5]]),
            Question("doubleo(x, [4, 4, 5])", NO),
            Question("doubleo(x, [4, 5])", NO),
            Question('linkedo("a", x)', list("abcdef"), {"dooro": _HOUSE}),
            Question('linkedo(x, "y")', ["y", "z"]),
            Question('linkedo("a", "z")', NO),
            Question("linkedo(x, y)", [*product("abcdef", repeat=2), *product("yz", repeat=2)]),
        ],
    ),
    "must-may": Exam(
        ("twiceo", "must_return_twice"),
        [
            Question('twiceo(ZURG, [forward("Rex", "Hamm"), back("Rex")], x)', NO),
            Question(f"twiceo(ZURG, {_LONG_PLAN}, x)", ["Rex"]),
            Question(f'twiceo(ZURG, {_LONG_PLAN}, "Woody")', NO),
            # Buzz returns twice in six of these eight plans: he may, but need not.
            Question("membero(x, must_return_twice(ZURG.replace(limit=65)))", NO),
            Question("membero(x, must_return_twice(ZURG.replace(limit=59)))", NO),
            Question("membero(x, must_return_twice(Puzzle([9, 8, 1, 7])))", ["T3"]),
            Question(f"membero(x, must_return_twice({_SIX}))", ["Ann", "Bob"]),
        ],
    ),
    "new-puzzle": Exam(
        ("hopo", "leapfrogo"),
        [
            Question('hopo(["_", "T", "F"], x, y)', [("T slides", ["T", "_", "F"])]),
            Question('hopo(["T", "_", "F"], x, y)', NO),
            Question(
                'hopo(["F", "F", "_", "T", "T"], x, y)',
                [("F slides", list("F_FTT")), ("T slides", list("FFT_T"))],
            ),
            Question(
                'hopo(["T", "T", "T", "F", "T", "_", "F", "T", "F"], x, y)',
                [("F jumps", list("TTT_TFFTF")), ("T jumps", list("TTTFTTF_F"))],
            ),
            Question(
                'hopo(x, y, ["T", "F", "_", "F"])',
                [(list("_FTF"), "T jumps"), (list("TFF_"), "F slides")],
            ),
            Question(
                'leapfrogo(["F", "F", "_", "T", "T"], ["T", "T", "_", "F", "F"], x)',
                [_FROGS_FIRST, _TOADS_FIRST],
            ),
            Question('leapfrogo(["F", "F", "_"], ["_", "F", "F"], x)', [["F slides"] * 2]),
            Question('leapfrogo(["T", "_", "F"], ["F", "_", "T"], x)', NO),
        ],
    ),
}
