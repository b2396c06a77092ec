"""The compiler's second target: goals whose inputs are known, as plain Python loops.

This is mode-directed compilation, as in Mercury and Soufflé. The bodies of the rules are put in
place of their calls, and the writer keeps track of which variables are known at each goal:

    saleo(sale, who), homeo(who, town), diffo(town, "Ur")

    for sale, who in sales:
        for _, town in homes_by_name.get(who, ()):
            if town != "Ur":
                yield sale, town

Loops have no variables, trail or choice points. They give the search's answers because:

1. Each rule has one body for any arguments (see compiler/).
2. They hold only values for which Python's `==` can stand in for unification (values.py).
3. A goal that would wait, such as `diffo`, is put off until its variables are known. If one would
   still wait at the end, or an answer would hold a variable, the goals do not fit (writer.py).
4. If they meet what they were not written for, such as a sum of floats, they give up. The search
   then goes on, and leaves out the answers that were already given (running.py).

They are used only once a run has proved long, and never in a trace or under a budget of ticks.
"""
