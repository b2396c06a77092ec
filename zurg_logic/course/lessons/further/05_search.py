"""Lesson 5. Fair search, goal order, and asking why

The alternatives of a conde take turns. So one that never ends cannot starve the others, and every
answer is reached in the end. This is fair search. Prolog would stay in the first alternative.

    >>> x, y = var(), var()
    >>> run(1, x, conde([forevero()], [eq(x, "found")]))
    ('found',)

Fairness promises each answer, but not their order, and not that the search ends. With `run(0, ...)`
that question would be cut off.

The goals of an lall do not take turns: each runs once for every answer of those before it. If the
first has endlessly many, the search never ends, even though the second rejects all but one.

    >>> run(0, x, bitso(x), eq(x, [1, 0]), steps=10_000)
    Traceback (most recent call last):
    zurg_logic.logic.core.errors.CutOff: the search used up its 10,000 ticks
    >>> run(0, x, eq(x, [1, 0]), bitso(x))
    ([1, 0],)

Sometimes no order suits both directions. Then put a goal first that is true anyway, and that ends
whichever side is known. For two lists, `same_lengtho` often does it.

When an answer is missing, ask why. You get the goal at which each alternative stopped, with the
values that it had. When the goals do hold, you get the proof. In Python it is `why(goal, ...)`.

    $ zurg why --load 05_search.py 'bitso([1, 2])'
    No answer, because:
    bitso([1, 2])
    | bitso([2])
    | | membero(2, [0, 1]) fails  (05_search.py, line 53; with bits = [2], bit = 2, rest = [])
"""

from cons import cons
from kanren import conde, eq, lall, membero, var

from zurg_logic import diffo, relation, run

# Worked example


@relation
def forevero():
    """It never holds, and never fails."""
    return forevero()


@relation
def bitso(bits):
    """It is a list of 0s and 1s."""
    bit, rest = var(), var()
    return conde([eq(bits, [])], [eq(bits, cons(bit, rest)), membero(bit, [0, 1]), bitso(rest)])


@relation
def same_lengtho(a, b):
    """It ends if the length of either list is known."""
    rest_a, rest_b = var(), var()
    return conde(
        [eq(a, []), eq(b, [])],
        [eq(a, cons(var(), rest_a)), eq(b, cons(var(), rest_b)), same_lengtho(rest_a, rest_b)],
    )


@relation
def ontoo(items, pile, result):
    """Moving the items one by one onto the pile gives `result`. It ends if `items` is known."""
    first, rest = var(), var()
    return conde(
        [eq(items, []), eq(pile, result)],
        [eq(items, cons(first, rest)), ontoo(rest, cons(first, pile), result)],
    )


if __name__ == "__main__":
    x = var()
    print(run(0, x, ontoo([1, 2], [3], x)))  # => ([2, 1, 3],)
    print(run(1, x, ontoo(x, [], [1, 2])))  # => ([2, 1],)
    print(sorted(run(0, x, lall(same_lengtho(x, [7]), bitso(x), diffo(x, [0])))))  # => [[1]]


# Exercise


@relation
def withouto(item, items, others):
    """`others` is the known list `items`, less every copy of the item. Mend its two bugs.

    Start with: zurg why --load 05_search.py 'withouto(1, [2, 1, 3], [2, 3])'

    >>> x = var()
    >>> run(0, x, withouto(1, [2, 1, 3, 1], x))
    ([2, 3],)
    """
    first, rest, kept = var(), var(), var()
    return conde(
        [eq(items, []), eq(others, [])],
        # <solution>
        # starter: [eq(items, cons(item, rest)), withouto(item, rest, kept), eq(others, rest)],
        [eq(items, cons(item, rest)), withouto(item, rest, others)],
        # </solution>
        [
            eq(items, cons(first, rest)),
            diffo(first, item),
            # <solution>
            # starter: eq(others, cons(item, kept)),
            eq(others, cons(first, kept)),
            # </solution>
            withouto(item, rest, kept),
        ],
    )


@relation
def reverseo(items, backwards):
    """One list is the other in reverse. It must end whenever one of the two is known.

    >>> x = var()
    >>> run(0, x, reverseo([1, 2, 3], x)), run(0, x, reverseo(x, [1, 2, 3]))
    (([3, 2, 1],), ([3, 2, 1],))
    """
    # <solution>
    return lall(same_lengtho(items, backwards), ontoo(items, [], backwards))
    # </solution>


@relation
def palindromeo(bits):
    """It is a list of 0s and 1s that reads the same both ways. There are endlessly many.

    >>> x = var()
    >>> run(0, x, palindromeo([1, 0, x]))
    (1,)
    """
    # <solution>
    return lall(reverseo(bits, bits), bitso(bits))
    # </solution>


# <hints>
# withouto has one wrong goal in each of its last two alternatives. `why` shows you the first, and
# when that is mended, try it on [1, 1]. For reverseo, ontoo with an empty pile is true, but it
# does not end when only the result is known.
#
# When the first item is dropped, `others` is just what the recursive call gives. When it is kept,
# it also starts `others`. In reverseo, put same_lengtho before ontoo.


# <questions>
def questions(exam):
    exam.ask("withouto(1, [2, 1, 3], [2, 3])")
    exam.ask("withouto(1, [1, 2, 1, 1], x)")
    exam.ask("withouto(x, [4, 5, 4], [5])")
    exam.ask("withouto(0, [0, 1] * 20, x)", hidden=True)
    exam.ask("reverseo([1, 2, 3], x)")
    exam.ask("reverseo(x, [4, 5])")
    exam.ask("reverseo(x, list(range(30)))", hidden=True)
    exam.ask("palindromeo([x, y, z])")
    exam.ask("palindromeo(x)", first=8)
