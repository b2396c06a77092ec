"""Lesson 6. Graphs and tabling

A graph is a table of edges, and most questions about one are a recursion over that table. A graph
may have cycles, so the same question can come back. `@tabled` answers each question once, and
ends when no new answer turns up. You can then write a definition just as you would say it.

    >>> x, y = var(), var()
    >>> sorted(run(0, x, reacho("attic", x)))
    ['attic', 'cellar', 'hall', 'yard']

A search that ends can be counted and negated, which one that goes round a cycle cannot.

    >>> run(0, y, counto(x, reacho(x, "cellar"), y))
    (3,)
    >>> run(0, x, chuteo(var(), x), noto(reacho(x, x)))
    ('cellar',)

The table holds answers, so there must be finitely many. Add the path, or its length, as an
argument, and each trip round a cycle is a new answer: the table never fills.

    >>> run(0, x, stepso("attic", "hall", x), steps=5_000)
    Traceback (most recent call last):
    zurg_logic.logic.core.errors.CutOff: the search used up its 5,000 ticks

So keep only what the question needs. To know whether a length is even you need two answers for
each pair of places, not one for each length. Tabled relations may call each other.

To know the shortest length you need one answer for each pair. `least=` keeps only that one:

    >>> @tabled(least="n")
    ... def distanceo(a, b, n):
    ...     via, m = var(), var()
    ...     return conde(
    ...         [chuteo(a, b), eq(n, 1)],
    ...         [distanceo(a, via, m), chuteo(via, b), pluso(m, 1, n)],
    ...     )
    >>> run(0, x, distanceo("attic", "cellar", x))
    (3,)
"""

from kanren import conde, eq, lall, var

from zurg_logic import Facts, counto, diffo, noto, pluso, relation, run, tabled

# Worked example

# chuteo(a, b): a chute leads from a to b, one way. The checker uses other houses.
chuteo = Facts(
    "chuteo", [("attic", "hall"), ("hall", "yard"), ("yard", "attic"), ("yard", "cellar")]
)


@tabled
def reacho(a, b):
    """One or more chutes lead from a to b."""
    via = var()
    return conde([chuteo(a, b)], [reacho(a, via), chuteo(via, b)])


@tabled
def stepso(a, b, n):
    """Some walk from a to b has n chutes. With a cycle, there are endlessly many answers."""
    via, fewer = var(), var()
    return conde(
        [chuteo(a, b), eq(n, 1)],
        [stepso(a, via, fewer), chuteo(via, b), pluso(fewer, 1, n)],
    )


@relation
def one_wayo(a, b):
    """You can get from a to b, but never back."""
    return lall(reacho(a, b), noto(reacho(b, a)))


if __name__ == "__main__":
    x, y = var(), var()
    print(run(0, x, one_wayo("hall", x)))  # => ('cellar',)
    print(run(0, y, counto(x, lall(reacho("hall", x), diffo(x, "hall")), y)))  # => (3,)
    print(sorted(run(3, x, stepso("attic", "hall", x))))  # => [1, 4, 7]


# Exercise


# <solution>
# starter: @relation
@tabled
# </solution>
def eveno(a, b):
    """Some walk from a to b has 2, 4, 6 or any greater even number of chutes.

    >>> x = var()
    >>> sorted(run(0, x, eveno(x, "cellar")))
    ['attic', 'hall', 'yard']
    """
    # <solution>
    middle, via = var(), var()
    return conde(
        [chuteo(a, middle), chuteo(middle, b)],
        [eveno(a, via), chuteo(via, middle), chuteo(middle, b)],
    )
    # </solution>


# <solution>
# starter: @relation
@tabled
# </solution>
def avoido(a, b, shut):
    """One or more chutes lead from a to b, and none of them ends at the known place `shut`.

    >>> x = var()
    >>> sorted(run(0, x, avoido("hall", x, "attic")))
    ['cellar', 'yard']
    """
    # <solution>
    via = var()
    return lall(conde([chuteo(a, b)], [avoido(a, via, shut), chuteo(via, b)]), diffo(b, shut))
    # </solution>


@relation
def gateo(a, b, gate):
    """You can get from a to b, but only by way of `gate`, which is neither of them.

    >>> x = var()
    >>> sorted(run(0, x, gateo("attic", "cellar", x)))
    ['hall', 'yard']
    """
    # <solution>
    return lall(
        reacho(a, gate), reacho(gate, b), diffo(gate, a), diffo(gate, b), noto(avoido(a, b, gate))
    )
    # </solution>


# <hints>
# eveno and avoido are both reacho with one change, and both need @tabled. eveno takes two chutes
# at a time. avoido checks where each chute ends.
#
# A gate lies on some way from a to b: that is two calls to reacho, which also find its value. Then
# say that it differs from both ends, and that no way avoids it.


# <questions>
def questions(exam):
    square = [("a", "b"), ("b", "c"), ("c", "d"), ("d", "a"), ("d", "e")]
    for goals in 'eveno("a", x)', 'eveno(x, "e")', 'avoido("b", x, "a")', 'avoido(x, "e", "c")':
        exam.ask(goals, facts={"chuteo": square})
    diamond = [("a", "b"), ("a", "c"), ("b", "d"), ("c", "d"), ("d", "e"), ("e", "a"), ("e", "f")]
    exam.ask('gateo("a", "f", x)', facts={"chuteo": diamond})
    for goals in "gateo(x, y, z)", "eveno(x, y)":
        exam.ask(goals, facts={"chuteo": diamond}, hidden=True)
    ring = [(n, (n + 1) % 31) for n in range(31)]  # longer than anyone would write out
    for goals in "eveno(0, 29)", "avoido(0, x, 30)":
        exam.ask(goals, facts={"chuteo": ring}, hidden=True)
