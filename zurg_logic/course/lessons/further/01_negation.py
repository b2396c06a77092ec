"""Lesson 1. Negation, and its pitfalls

This course follows the first one, and works the same way: `python 01_negation.py` runs the worked
example, and `zurg learn check` in this folder checks your answers.

`noto(goal, ...)` holds when the goals, taken together, have no answer. It has four pitfalls.

It means "cannot be shown", not "is false". Nobody has told the program about Zurg, so:

    >>> x, y = var(), var()
    >>> run(0, x, eq(x, "Zurg"), noto(passedo(x, "logic")))
    ('Zurg',)

It only tests, and never finds a value. Alone, it leaves its variable open, with a condition. So
give it a goal that says whom you mean. That goal may come before or after, because noto waits.

    >>> run(0, x, noto(passedo(x, "logic")), conditions=True)
    ((~_..., ("noto(passedo(_1, 'logic'))",)),)
    >>> run(0, x, noto(passedo(x, "logic")), studento(x))
    ('Bob', 'Cy')

A variable that is not shown, and that nothing outside binds or constrains, means "any". So it
matters what you put inside the brackets. The first question is "has passed no course". The second
is "has some course still to pass".

    >>> run(0, x, studento(x), noto(passedo(x, y)))
    ('Cy',)
    >>> sorted(set(run(0, x, studento(x), courseo(y), noto(passedo(x, y)))))
    ['Ann', 'Bob', 'Cy']

And a claim cannot rest on its own negation. "It holds if it does not" has no meaning, so a
recursion that comes back to the same question through noto is an error.

There is no goal for "every". Say that there is no exception: "every A is B" is noto(A, noto(B)).
"""

from kanren import eq, lall, var

from zurg_logic import Facts, noto, relation, run

# Worked example

studento = Facts("studento", [("Ann",), ("Bob",), ("Cy",)])
courseo = Facts("courseo", [("sets",), ("logic",), ("proofs",)])
passedo = Facts("passedo", [("Ann", "sets"), ("Ann", "logic"), ("Bob", "sets")])
# needso(course, earlier): you must pass the earlier one first.
needso = Facts("needso", [("logic", "sets"), ("proofs", "sets"), ("proofs", "logic")])


@relation
def aheado(a, b):
    """Student `a` has passed every course that student `b` has, and they are not the same."""
    course = var()
    return lall(
        studento(a),
        studento(b),
        noto(eq(a, b)),
        noto(passedo(b, course), noto(passedo(a, course))),
    )


if __name__ == "__main__":
    x = var()
    print(run(0, x, aheado("Ann", x)))  # => ('Bob', 'Cy')
    print(run(0, x, aheado(x, "Bob")))  # => ('Ann',)
    print(run(0, x, aheado("Cy", x)))  # => ()


# Exercise


@relation
def basico(course):
    """It is a course, and it needs no other. The checker uses another school.

    >>> x = var()
    >>> run(0, x, basico(x))
    ('sets',)
    """
    # <solution>
    return lall(courseo(course), noto(needso(course, var())))
    # </solution>


@relation
def readyo(student, course):
    """The student has not passed the course yet, but has passed every course that it needs.

    >>> x, y = var(), var()
    >>> sorted(run(0, (x, y), readyo(x, y)))
    [('Ann', 'proofs'), ('Bob', 'logic'), ('Cy', 'sets')]
    """
    # <solution>
    earlier = var()
    return lall(
        studento(student),
        courseo(course),
        noto(passedo(student, course)),
        noto(needso(course, earlier), noto(passedo(student, earlier))),
    )
    # </solution>


# <hints>
# noto finds no values, so start each relation with the goals that do: courseo, and in readyo also
# studento. "Needs no other" has a variable that appears only inside the noto.
#
# "Has passed every course that it needs" is "there is no earlier course that it needs and that the
# student has not passed". That is a noto with two goals, like the last one in aheado.


# <questions>
def questions(exam):
    school = {
        "studento": [("Ida",), ("Jo",), ("Kit",)],
        "courseo": [("art",), ("maths",), ("optics",), ("film",)],
        "passedo": [("Ida", "art"), ("Ida", "maths"), ("Ida", "optics"), ("Jo", "art")],
        "needso": [("optics", "maths"), ("film", "art"), ("film", "optics")],
    }
    for goals in "basico(x)", 'readyo("Jo", x)', 'readyo(x, "film")', 'readyo(x, "art")':
        exam.ask(goals, facts=school)
    for goals in "readyo(x, y)", 'basico("magic")', 'readyo("Zurg", x)':
        exam.ask(goals, facts=school, hidden=True)

    # A degree that needs more courses than anyone would write out. Jo lacks one of them.
    parts = [f"part {n}" for n in range(30)]
    degree = school | {
        "courseo": [("degree",)],
        "needso": [("degree", part) for part in parts],
        "passedo": [(who, part) for who in ("Ida", "Jo") for part in parts][:-1],
    }
    exam.ask('readyo(x, "degree")', facts=degree, hidden=True)
