"""Lesson 6. Arithmetic constraints

Python cannot add a number that it does not know, so `x + 2` and `x < 5` are errors for a logic
variable. State a constraint instead:

    pluso(a, b, sum)         a + b = sum
    maxo(a, b, larger)       max(a, b) = larger
    leo(a, b)                a <= b
    lto(a, b)                a < b
    betweeno(low, high, x)   low <= x <= high

A constraint works in every direction. One that cannot be decided yet waits, and wakes when more
is known, so the order of these goals does not matter.

    >>> x, y = var(), var()
    >>> run(0, x, pluso(x, 10, 25))
    (15,)
    >>> run(0, y, pluso(x, x, y), maxo(5, 20, x))
    (40,)

Goals do not nest as expressions do. For a + b + c, make a variable for a + b, then add c to it.

Often the constraints leave a range rather than one value. `labelo` then tries the whole numbers
in it. It needs both ends of the range, so it goes last: in the question, not in the relation.

    >>> run(0, x, betweeno(1, 100, x), pluso(x, x, y), leo(y, 7), labelo(x))
    (1, 2, 3)

For any other calculation, `computeo(function, inputs, result)` calls Python once the inputs are
known. It runs in that direction only.

    >>> from zurg_logic import computeo
    >>> run(0, y, computeo(pow, [x, 3], y), pluso(1, 1, x))
    (8,)
"""

from kanren import lall, var

from zurg_logic import betweeno, labelo, leo, maxo, pluso, run

# Worked example


def round_tripo(guide, guest, total):
    """Two toys cross at the slower one's pace, and the guide walks back. All are minutes."""
    over = var()
    return lall(leo(1, guide), leo(1, guest), maxo(guide, guest, over), pluso(over, guide, total))


if __name__ == "__main__":
    x, y = var(), var()
    print(run(0, x, round_tripo(5, 20, x)))  # => (25,)
    print(run(0, x, round_tripo(5, x, 30)))  # => (25,)
    print(run(0, (x, y), round_tripo(x, y, 4), labelo(x, y)))  # => ((1, 3), (2, 1), (2, 2))


# Exercise


def escorto(guide, first, second, total):
    """The guide takes one toy over, walks back, and takes a second over, in `total` minutes.

    Each of the three takes from 1 to 30 minutes, and the guide need not be the fastest.

    >>> x = var()
    >>> run(0, x, escorto(5, 10, 20, x), labelo(x))
    (35,)
    >>> run(0, x, escorto(5, x, 20, 30), labelo(x))
    (1, 2, 3, 4, 5)
    """
    # <solution>
    trip, last = var(), var()
    return lall(
        betweeno(1, 30, guide),
        betweeno(1, 30, first),
        betweeno(1, 30, second),
        round_tripo(guide, first, trip),
        maxo(guide, second, last),
        pluso(trip, last, total),
    )
    # </solution>


# <hints>
# In Python the total would be max(guide, first) + guide + max(guide, second). Give each part of
# that a variable, and each operation a goal.
#
# round_tripo covers the first two crossings. Add a maxo for the last one, a pluso for the total,
# and a betweeno for each of the three toys.


# <questions>
def questions(exam):
    exam.ask("escorto(2, 7, 11, x), labelo(x)")
    exam.ask("escorto(9, 3, 4, x), labelo(x)")
    exam.ask("escorto(30, 30, 30, x), labelo(x)")
    exam.ask("escorto(x, 6, 8, 22), labelo(x)")
    exam.ask("escorto(x, 6, 8, var()), labelo(x)")
    exam.ask("escorto(3, x, y, 38), labelo(x, y)")
    exam.ask("escorto(x, y, z, 6), labelo(x, y, z)", hidden=True)
    exam.ask("escorto(1, 31, 1, x), labelo(x)", hidden=True)
    exam.ask("escorto(1, 1, 31, x), labelo(x)", hidden=True)
