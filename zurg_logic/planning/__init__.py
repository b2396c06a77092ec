"""Any puzzle of states and moves. Nothing here knows about toys.

plans.py says what a plan is, as a recursive relation. step_table.py stands in for that relation,
and most other files are a search or a count on that table. paths.py ties them together.
"""
