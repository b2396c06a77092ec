"""The constraints that users write. Each is a function that builds a goal, and its propagator.

To add one, copy `symbolo` in types.py, and name it in `zurg_logic/__init__.pyi` for Python and in
`language/vocabulary.py` for query text.
"""
