"""Facts and rules of your own. Run the file, or put questions to it:

zurg query --load examples/family.py 'ancestoro(who, "Fay")'
zurg query --load examples/family.py 'siblingo(a, b)'
"""

from kanren import conde, lall, run, var

from zurg_logic import Facts, Goal, Term, diffo, relation, tabled

parento = Facts(
    "parento",
    [("Ann", "Bob"), ("Ann", "Cy"), ("Bob", "Di"), ("Bob", "Ed"), ("Di", "Fay")],
)


@tabled
def ancestoro(old: Term, young: Term) -> Goal:
    """A parent, or an ancestor of a parent. It calls itself first, so it ends only if tabled."""
    parent = var()
    return conde([parento(old, young)], [ancestoro(old, parent), parento(parent, young)])


@relation
def siblingo(a: Term, b: Term) -> Goal:
    """Two different children of one parent."""
    parent = var()
    return lall(parento(parent, a), parento(parent, b), diffo(a, b))


if __name__ == "__main__":
    who = var()
    print("Ancestors of Fay:", *sorted(run(0, who, ancestoro(who, "Fay"))))
    print("Descendants of Bob:", *sorted(run(0, who, ancestoro("Bob", who))))
    print("Siblings of Di:", *run(0, who, siblingo("Di", who)))
