"""Turns and budgets: which branch runs next, and when a search has to stop."""
