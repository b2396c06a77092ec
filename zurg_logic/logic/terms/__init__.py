"""Comparing, copying and reading terms: keys, groups, lists and trees of goals."""
