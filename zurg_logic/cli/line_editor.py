"""Reading lines at a terminal, with history and completion."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from typer import get_app_dir


def typed_lines(words: Callable[[], list[str]]) -> Iterator[str]:
    """Until Ctrl-D. Ctrl-C drops the line being typed."""
    # The pattern is matched against the text before the cursor, reversed.
    completer = WordCompleter(words, ignore_case=True, pattern=re.compile(r"^([\w-]*:$|\w*)"))
    session: PromptSession[str] = PromptSession(
        "?- ", history=_history(), completer=completer, complete_while_typing=False
    )
    while True:
        try:
            yield session.prompt()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _history() -> History:
    path = Path(get_app_dir("zurg-logic"), "history")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    except OSError:  # a read-only home, as in some labs
        return InMemoryHistory()
    return FileHistory(path)
