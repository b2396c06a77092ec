"""Lesson 7. A grammar, run in both directions

A parser turns words into a tree, and a printer turns a tree into words. As a relation between the
two, a grammar is both.

Each kind of phrase is a relation `phraseo(tree, words, rest)`: the list `words` starts with such a
phrase, and `rest` is what is left after it.

    >>> x, y = var(), var()
    >>> run(0, (x, y), nameo(x, ["Buzz", "sees", "Rex"], y))
    (('Buzz', ['sees', 'Rex']),)

To put phrases in a row, hand what one leaves to the next. No list is ever cut up or joined. For a
whole text, nothing may be left.

    >>> run(0, x, simpleo(x, "Buzz sees Rex".split(), []))
    (('sees', 'Buzz', 'Rex'),)
    >>> run(0, x, simpleo(("helps", "Rex", "Woody"), x, []))
    (['Rex', 'helps', 'Woody'],)

It also fills gaps, and with nothing known it lists the language.

    >>> run(0, x, simpleo(var(), ["Rex", x, "Buzz"], []))
    ('sees', 'helps')
    >>> len(run(0, x, simpleo(var(), x, [])))
    18

A recursive grammar ends in both directions if each alternative does two things before it recurses.
It takes the tree apart, so that a known tree gets smaller. And it takes at least one word, so that
a known text gets shorter.
"""

from cons import cons
from kanren import conde, eq, lall, membero, var

from zurg_logic import relation, run

# Worked example


@relation
def wordo(word, words, rest):
    """The next word is this one."""
    return eq(words, cons(word, rest))


@relation
def nameo(name, words, rest):
    return lall(wordo(name, words, rest), membero(name, ["Buzz", "Woody", "Rex"]))


@relation
def verbo(verb, words, rest):
    return lall(wordo(verb, words, rest), membero(verb, ["sees", "helps"]))


@relation
def simpleo(tree, words, rest):
    """A name, a verb and a name. The tree is (verb, who, whom)."""
    verb, who, whom, after_who, after_verb = var(), var(), var(), var(), var()
    return lall(
        eq(tree, (verb, who, whom)),
        nameo(who, words, after_who),
        verbo(verb, after_who, after_verb),
        nameo(whom, after_verb, rest),
    )


@relation
def gossipo(tree, words, rest):
    """A simple sentence, or a name, "says" and more gossip. That tree is ("says", who, what)."""
    who, what, after_who, after_says = var(), var(), var(), var()
    return conde(
        [simpleo(tree, words, rest)],
        [
            eq(tree, ("says", who, what)),
            nameo(who, words, after_who),
            wordo("says", after_who, after_says),
            gossipo(what, after_says, rest),
        ],
    )


if __name__ == "__main__":
    x = var()
    (tree,) = run(0, x, gossipo(x, ["Rex", "says", "Buzz", "helps", "Rex"], []))
    print(tree)  # => ('says', 'Rex', ('helps', 'Buzz', 'Rex'))
    print(run(0, x, gossipo(tree, x, [])))  # => (['Rex', 'says', 'Buzz', 'helps', 'Rex'],)


# Exercise


@relation
def claimo(tree, words, rest):
    """A claim has one of four forms, in which A and B are claims:

        the words               the tree
        a simple sentence       as simpleo has it
        not A                   ("not", A)
        either A or B           ("or", A, B)
        if A then B             ("if", A, B)

    It must end whenever the tree or the words are known.

    >>> x = var()
    >>> run(0, x, claimo(x, "if Rex sees Buzz then not Buzz helps Rex".split(), []))
    (('if', ('sees', 'Rex', 'Buzz'), ('not', ('helps', 'Buzz', 'Rex'))),)
    >>> run(0, x, claimo(("not", ("sees", "Rex", "Rex")), x, []))
    (['not', 'Rex', 'sees', 'Rex'],)
    """
    # <solution>
    a, b, at_a, after_a, at_b = var(), var(), var(), var(), var()

    def two_parts(label, opening, middle):
        return [
            eq(tree, (label, a, b)),
            wordo(opening, words, at_a),
            claimo(a, at_a, after_a),
            wordo(middle, after_a, at_b),
            claimo(b, at_b, rest),
        ]

    return conde(
        [simpleo(tree, words, rest)],
        [eq(tree, ("not", a)), wordo("not", words, at_a), claimo(a, at_a, rest)],
        two_parts("or", "either", "or"),
        two_parts("if", "if", "then"),
    )
    # </solution>


# <hints>
# Start from a copy of gossipo, and give it one alternative for each form. Each starts with an eq
# for the tree, and then has one goal for each word or claim, in the order in which they are said.
#
# "not A" is eq(tree, ("not", a)), wordo("not", words, at_a), claimo(a, at_a, rest). The longer
# forms need three lists in between. Only the last goal of an alternative leaves `rest`.


# <questions>
def questions(exam):
    exam.ask('claimo(x, ["not", "Buzz", "sees", "Rex"], [])')
    words = ["either", "Rex", "helps", "Rex", "or", "not", "Buzz", "sees", "Woody", "today"]
    exam.ask(f"claimo(x, {words}, y)")
    exam.ask('claimo(("if", ("sees", "Rex", "Buzz"), ("helps", "Buzz", "Rex")), x, [])')
    exam.ask('claimo(x, ["if", "Rex", "sees", "Buzz", "or", "Buzz", "sees", "Rex"], [])')
    exam.ask('claimo(var(), [x, "Rex", "sees", "Buzz", y, "Buzz", "sees", "Rex"], [])')
    nested = '("or", ("if", ("not", S), S), ("or", S, S))'.replace("S", '("sees", "Rex", "Rex")')
    exam.ask(f"claimo({nested}, x, [])", hidden=True)
    long_text = '("not either Rex sees Buzz or " * 15 + "Buzz helps Rex").split()'
    exam.ask(f"claimo(var(), {long_text}, x)", hidden=True)
