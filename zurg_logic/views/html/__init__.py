"""The page that steps through a trace, and results in a notebook."""
