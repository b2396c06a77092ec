"""The whole idea of the engine. It imports nothing else of ours.

Read it in this order: terms, world, unify, goals, search. The other three files are small print.
"""
