"""A search inside a search, as a negation, an aggregate or a table makes."""
