"""The constraint store: goals that wait for their variables. Start with propagation.py.

The kinds of constraint that users write are in ../constraints/.
"""
