"""The puzzle as data, its rules as relations, and the questions asked of them."""
