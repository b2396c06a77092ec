"""Results as terminal text, JSON, SVG and HTML."""

MARK = "Made by zurg-logic"  # near the top of each file we write, so that we know it again
