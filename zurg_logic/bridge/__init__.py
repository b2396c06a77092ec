"""Escape from Zurg: the toys as data, the rules as relations, and how they are typed and worded.

Start with rules.py. crossings.py makes a puzzle like any other of them. Nothing here prints.
"""
