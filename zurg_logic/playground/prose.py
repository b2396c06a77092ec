"""A lesson's text and hints, as HTML."""

from markdown_it import MarkdownIt

# The page loads nothing from another origin, so it could show no image.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def as_html(markdown: str) -> str:
    """Safe to put into the page: any HTML in the text is escaped."""
    return str(_MARKDOWN.render(markdown))
