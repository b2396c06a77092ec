"""Calling a rule and reading rows, and what can go wrong in a rule that is written in Python."""
