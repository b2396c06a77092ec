"""Tabling: remember each call's answers, so that left recursion and cycles end.

Calls that are variants share an *answer table*. An outermost call starts an *evaluation*: one
search, in a world of its own, that fills every table which the call needs. A tabled call inside it
reads the answers so far, and then waits at its table until another arrives.

A table is filled from the call's arguments alone, and the caller's constraints filter afterwards.
If the rule turns out to depend on more (an outer variable, or constraints that `onceo` could see),
the table is *void*. That need is noted, and its readers call again, with a key that includes it.
"""
