"""A lesson's title and text, which are in its docstring."""

import ast
import re
from io import StringIO
from tokenize import NEWLINE, TokenError, generate_tokens


def title_and_text(source: str) -> tuple[str, str]:
    """The first line of a lesson's docstring, and the rest."""
    try:
        docstring = ast.get_docstring(ast.parse(_first_statement(source))) or ""
    except (SyntaxError, TokenError, ValueError):
        docstring = ""
    heading, _, text = docstring.partition("\n")
    return re.sub(r"^Lesson \d+\. ", "", heading).strip(), text


def without_docstring(source: str) -> str:
    """What follows the docstring, or all of it if there is none."""
    title, _ = title_and_text(source)
    return source.removeprefix(_first_statement(source)) if title else source


def _first_statement(source: str) -> str:
    """The rest of a starter may have gaps, which would not parse."""
    for token in generate_tokens(StringIO(source).readline):
        if token.type == NEWLINE:
            return "\n".join(source.split("\n")[: token.end[0]])
    return source
