"""Making a busy rule quicker, without changing what it does.

A rule is a Python function that returns a goal, and it is normally run at each call. To compile it,
we run it once with a *hole* for each argument: a variable that raises an error if the function
looks at it. The goal that comes back is the rule's *body*, from which Python code is written.

Why that is safe:

1. The function is deterministic and has no effect (purity.py). It uses only a short list of
   instructions and attributes, and reaches only constant data, functions that pass the same test,
   and goal builders that are trusted by identity. What each outer name stood for is noted, and
   looked at again whenever a user's code has run. If it can reach an outer list or dict, it
   changes only those that it has made itself (own_lists.py).
2. It did not depend on its arguments. Python asks a hole before it gives any result about it, with
   two exceptions: `is`, which is not on the list, and the `==` of a cons or a move, so a rule may
   compare things or have those, but not both. So the body is the same for all arguments.
3. A few builders treat some types in their own way, as `cons` does a named tuple. A call that would
   give them such a type is not run by the compiled code (bodies.py).
4. The code saves variables: one that first appears in a pattern just names a part of the term that
   the pattern meets. So a rule that it calls gets a value where it would have got a variable. That
   rule cannot tell, because 1 to 3 must hold of it too, and a value of a type that a builder could
   tell apart is put into a variable after all (matching.py, actions.py).
5. A sum goes after a call only if it has no bound to give it (late_formulas.py).

Where any of this is in doubt, the rule is simply not compiled.

Nothing below this room imports it. The search reaches the four names here as `context.compiler`.
"""

from .busy_rules import count_call
from .loops.answers import loops_for
from .loops.tabled_calls import tabled_call_in_loops
from .purity import is_pure

__all__ = ["count_call", "is_pure", "loops_for", "tabled_call_in_loops"]
