"""Lesson 2. Collecting and counting

A search sees one answer at a time. Some questions are about all of them together: how many, how
much in all. Three goals run a search of their own, and bring back the result:

    findallo(template, goal, items)    the list has the template once for each answer of the goal
    counto(template, goal, n)          the template takes n different values
    onceo(goal)                        the goal's first answer, and no other

Two of these toys cost the same. findallo keeps both prices, and counto sees them as one.

    >>> x, y, toy, price = var(), var(), var(), var()
    >>> run(0, x, findallo(price, priceo(toy, price), x))
    ([30, 20, 20, 5],)
    >>> run(0, x, counto(price, priceo(toy, price), x))
    (3,)

With no answer, the list is empty and the count is 0: the goal still holds. To work with a list
there are `lengtho(items, n)` and `sumo(numbers, total)`, which run in every direction.

Unlike noto, these three do not wait. They run where they stand, with what is known by then, so
their place changes the meaning. First the toys of each child, and then the toys of anyone at all:

    >>> run(0, (x, y), childo(x), counto(toy, ownso(x, toy), y))
    (('Andy', 3), ('Bonnie', 2), ('Sid', 0))
    >>> run(0, (x, y), counto(toy, ownso(x, toy), y), childo(x))
    (('Andy', 4), ('Bonnie', 4), ('Sid', 4))

So first choose what you group by, and then collect. For a count, sum, min or max, `aggregateo`
does both in one pass. A group with no answer, such as Sid's, is then not listed.

    >>> from zurg_logic import aggregateo
    >>> run(0, (x, y), aggregateo("count", toy, ownso(x, toy), y, by=[x]))
    (('Andy', 3), ('Bonnie', 2))
"""

from kanren import lall, var

from zurg_logic import Facts, counto, findallo, lto, noto, relation, run, sumo

# Worked example

childo = Facts("childo", [("Andy",), ("Bonnie",), ("Sid",)])
priceo = Facts("priceo", [("Buzz", 30), ("Woody", 20), ("Jessie", 20), ("Rex", 5)])
ownso = Facts(
    "ownso",
    [
        ("Andy", "Buzz"),
        ("Andy", "Woody"),
        ("Andy", "Jessie"),
        ("Bonnie", "Jessie"),
        ("Bonnie", "Rex"),
    ],
)


@relation
def stocko(total):
    """One of each toy costs this much."""
    price, prices = var(), var()
    return lall(findallo(price, priceo(var(), price), prices), sumo(prices, total))


@relation
def ownerso(toy, n):
    """The toy has n owners."""
    child = var()
    return lall(priceo(toy, var()), counto(child, ownso(child, toy), n))


@relation
def dearesto(toy):
    """No toy costs more. "The most" needs no list: it is a negation."""
    price, other = var(), var()
    return lall(priceo(toy, price), noto(priceo(var(), other), lto(price, other)))


if __name__ == "__main__":
    x = var()
    print(run(0, x, stocko(x)))  # => (75,)
    print(run(0, x, ownerso(x, 2)))  # => ('Jessie',)
    print(run(0, x, dearesto(x)))  # => ('Buzz',)


# Exercise


@relation
def wortho(child, total):
    """The child's toys cost this much in all. The checker uses other children and toys.

    >>> x, y = var(), var()
    >>> sorted(run(0, (x, y), wortho(x, y)))
    [('Andy', 70), ('Bonnie', 25), ('Sid', 0)]
    """
    # <solution>
    toy, price, prices = var(), var(), var()
    return lall(
        childo(child),
        findallo(price, lall(ownso(child, toy), priceo(toy, price)), prices),
        sumo(prices, total),
    )
    # </solution>


@relation
def richesto(child):
    """No child's toys are worth more. In a tie there are several answers.

    >>> x = var()
    >>> run(0, x, richesto(x))
    ('Andy',)
    """
    # <solution>
    total, other = var(), var()
    return lall(wortho(child, total), noto(wortho(var(), other), lto(total, other)))
    # </solution>


# <hints>
# In wortho, choose the child first, with childo. Then collect the prices: findallo takes one goal,
# so join ownso and priceo with lall.
#
# wortho is childo, findallo and sumo, in that order. richesto is dearesto with wortho in place of
# priceo.


# <questions>
def questions(exam):
    street = {
        "childo": [("Ida",), ("Jo",), ("Kit",), ("Lev",)],
        "priceo": [("ball", 4), ("kite", 4), ("drum", 8), ("top", 1)],
        "ownso": [("Ida", "ball"), ("Ida", "kite"), ("Jo", "drum"), ("Kit", "top")],
    }
    for goals in 'wortho("Ida", x)', 'wortho("Lev", x)', "wortho(x, y)", "richesto(x)":
        exam.ask(goals, facts=street)
    for goals in "wortho(x, 8)", 'richesto("Kit")', 'wortho("Zurg", x)':
        exam.ask(goals, facts=street, hidden=True)
    hoard = street | {
        "priceo": [(f"brick {n}", n % 7) for n in range(40)],
        "ownso": [("Kit", f"brick {n}") for n in range(40)],
    }
    exam.ask("richesto(x), wortho(x, y)", facts=hoard, hidden=True)
