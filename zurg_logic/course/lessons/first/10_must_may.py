"""Lesson 10. Must, may and never

An answer from `run` shows that something may happen: there is a plan in which it does. To say
that it must happen is a claim about every plan.

    must     it holds in every plan       there is no counterexample
    may      in some plans, but not all   there is a witness, and a counterexample
    never    in no plan                   there is no witness

With 65 minutes of battery there are eight plans. Who has to walk back?

    $ zurg who-returns --limit 65
    Who returns? Buzz must; Woody may; Rex and Hamm never (8 plans within 65 minutes).
    who    verdict  plans
    Buzz   must         8
    Woody  may          2
    Rex    never        0
    Hamm   never        0

The reason for a must or a never is its price: the quickest plan that breaks it is over the limit.
Add `--evidence` to that command to see it. A plan in which Rex returns takes 80 minutes or more.

`ask_goal(puzzle, goal, name=choices)` asks for verdicts on any goal about a plan. For each of
the choices it tries `goal(plan, name=choice)` on every plan, and gives a verdict with evidence.

    >>> from zurg_logic import returnso
    >>> def walks_back(plan, toy):
    ...     return returnso(ZURG, plan, toy)
    >>> (woody,) = ask_goal(ZURG.replace(limit=65), walks_back, toy=["Woody"]).answers
    >>> woody.bindings, woody.verdict, woody.plans
    ({'toy': 'Woody'}, 'may', 2)
    >>> woody.witness.total, woody.counterexample.total
    (60, 65)

With no plan at all, "in every plan" would be true of anything, so there are no verdicts.

    >>> ask_goal(ZURG.replace(limit=59), walks_back, toy=["Woody"]).answers
    ()

To talk about a plan's moves, use `moveo(puzzle, plan, n, move)`: this is move n, counted from 1.
"""

from kanren import lall, var

from zurg_logic import ZURG, ask_goal, back, forward, lto, moveo, relation, run

# Worked example


@relation
def leadso(puzzle, plan, toy):
    """The toy is one of the two that cross first."""
    return moveo(puzzle, plan, 1, forward(toy, var()))


def who_leads(puzzle):
    """The verdict on each toy. This is a plain function: it gives values, not a goal."""
    verdicts = ask_goal(puzzle, lambda plan, toy: leadso(puzzle, plan, toy), toy=puzzle.toys)
    return {row.bindings["toy"]: row.verdict for row in verdicts.answers}


if __name__ == "__main__":
    x = var()
    print(run(0, x, leadso(ZURG, [forward("Rex", "Hamm")], x)))  # => ('Rex', 'Hamm')
    print(who_leads(ZURG))  # => {'Buzz': 'must', 'Woody': 'must', 'Rex': 'never', 'Hamm': 'never'}
    print(who_leads(ZURG.replace(limit=65))["Woody"])  # => may


# Exercise


@relation
def twiceo(puzzle, plan, toy):
    """The toy walks back in at least two of the plan's moves. The plan is known, of any length.

    >>> x = var()
    >>> plan = [forward("Buzz", "Rex"), back("Buzz"), forward("Buzz", "Hamm"), back("Buzz")]
    >>> set(run(0, x, twiceo(ZURG, plan, x)))
    {'Buzz'}
    """
    # <solution>
    earlier, later = var(), var()
    return lall(
        lto(earlier, later),
        moveo(puzzle, plan, earlier, back(toy)),
        moveo(puzzle, plan, later, back(toy)),
    )
    # </solution>


def must_return_twice(puzzle):
    """A list of the toys that must walk back at least twice.

    >>> must_return_twice(ZURG.replace(toys={"Buzz": 5, "Woody": 15, "Rex": 15, "Hamm": 15}))
    ['Buzz']
    """
    # <solution>
    verdicts = ask_goal(puzzle, lambda plan, toy: twiceo(puzzle, plan, toy), toy=puzzle.toys)
    return [row.bindings["toy"] for row in verdicts.answers if row.verdict == "must"]
    # </solution>


# <hints>
# twiceo needs two moveo goals for back(toy), each with its own variable for the move's number.
# What stops both from finding the same move?
#
# Keep the two numbers apart with lto. must_return_twice is like who_leads, but keeps only the toys
# whose verdict is "must".


# <questions>
def questions(exam):
    plan = (
        '[forward("Buzz", "Rex"), back("Rex"), forward("Woody", "Rex"), back("Woody"), '
        'forward("Woody", "Hamm"), back("Hamm"), forward("Hamm"), back("Rex")]'
    )
    exam.ask('twiceo(ZURG, [forward("Rex", "Hamm"), back("Rex")], x)')
    exam.ask(f"twiceo(ZURG, {plan}, x)")
    exam.ask(f'twiceo(ZURG, {plan}, "Woody")')
    # Buzz returns twice in six of these eight plans: he may, but need not.
    exam.ask("membero(x, list(must_return_twice(ZURG.replace(limit=65))))")
    exam.ask("membero(x, list(must_return_twice(ZURG.replace(limit=59))))")
    exam.ask("membero(x, list(must_return_twice(Puzzle([9, 8, 1, 7]))))")
    six = 'Puzzle({"Ann": 1, "Bob": 2, "Cy": 10, "Dee": 11, "Eve": 12, "Flo": 13})'
    exam.ask(f"membero(x, list(must_return_twice({six})))", hidden=True)
