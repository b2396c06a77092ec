"""Messages that were written for the command line, in the page's terms."""

import re
from collections.abc import Callable

_FLAGS = (
    "any-times|capacity|course|depth|encoding|facts|json|max-table|moves|set|timeout|type|where"
)
_LACKING = rf"(?<![\w'\"-])(-n|--({_FLAGS}))\b"
_NEW_CLAUSE = r"(?:[.:;]|, or) "
_IN_CLAUSE = rf"(?:(?!{_NEW_CLAUSE})[^\x1b])*"  # \x1b starts the code that ends a line's colour

# Each pattern is replaced in turn.
_REWRITES: dict[str, str | Callable[[re.Match[str]], str]] = {
    r'zurg query( --\w+ ("[^"]*"|\S+))+': "Query",
    r"^your line(, line \d+)?:": "In the line that you typed:",
    r"leave out -n\b": "press “Trace all”",
    r"`zurg (solve|ask|query|why)`": lambda command: command[1].title(),
    r"(?<![^ (])--(limit|toys)\b": lambda flag: flag[1].title(),
    rf" \({_LACKING}[^()]*\)": "",
    rf"{_NEW_CLAUSE}{_IN_CLAUSE}{_LACKING}{_IN_CLAUSE}": "",
}


def for_the_page(message: str) -> str:
    """A flag becomes the page's control. Advice to use one that the page lacks is left out.

    >>> for_the_page("add a limit (--limit 60), or raise --max-table")
    'add a limit (Limit 60)'
    """
    for pattern, replacement in _REWRITES.items():
        message = re.sub(pattern, replacement, message)
    return message
