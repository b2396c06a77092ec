"""The checker for Python's slips, such as `and` between goals, or `if` on a logic variable.

They raise nothing, and kanren's goals and variables are not ours to change. So `reading` refuses
what the syntax tree is sure to show, once `scopes` has said what its names stand for. Where it
depends on a value, `watching` looks at the moment of the test. Code with no source is not checked.
"""
