"""A lesson's text and hints, as HTML."""

import ast
import re
from io import StringIO
from tokenize import NEWLINE, TokenError, generate_tokens

from markdown_it import MarkdownIt

# The page loads nothing from another origin, so it could show no image.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def as_html(markdown: str) -> str:
    """Safe to put into the page: any HTML in the text is escaped."""
    return str(_MARKDOWN.render(markdown))


def title_and_text(source: str) -> tuple[str, str]:
    """The first line of a lesson's docstring, and the rest."""
    try:
        docstring = ast.get_docstring(ast.parse(_first_statement(source))) or ""
    except (SyntaxError, TokenError):
        docstring = ""
    heading, _, text = docstring.partition("\n")
    return re.sub(r"^Lesson \d+\. ", "", heading).strip(), text


def _first_statement(source: str) -> str:
    """The rest of a starter may have gaps, which would not parse."""
    for token in generate_tokens(StringIO(source).readline):
        if token.type == NEWLINE:
            return "\n".join(source.split("\n")[: token.end[0]])
    return source
