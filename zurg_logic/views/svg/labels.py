"""Long names, cut to fit a picture so that no two look alike.

>>> [*short_names(["Sergeant of the first corps", "Sergeant of the second corps"], 16).values()]
['Sergean…first c…', 'Sergean…second …']
"""

from collections import Counter
from collections.abc import Iterable
from os.path import commonprefix

from rich.cells import cell_len, set_cell_size

from ..text.terminal import printable


def short_names(names: Iterable[str], room: int) -> dict[str, str]:
    """Each keeps the part where it differs from the name most like it, or else gets a number."""
    whole = {name: printable(name) for name in names}
    ordered = ["", *sorted(whole.values()), ""]
    shared = {
        text: max(len(commonprefix([text, other])) for other in (before, after))
        for before, text, after in zip(ordered, ordered[1:], ordered[2:], strict=False)
    }
    short = {name: _cut(text, shared[text], room) for name, text in whole.items()}
    uses = Counter(short.values())
    return {
        name: f"{text} #{n}" if uses[text] > 1 else text
        for n, (name, text) in enumerate(short.items(), 1)
    }


def _cut(text: str, shared: int, room: int) -> str:
    """`shared` is how many of its first characters another name has too."""
    if cell_len(text) > room and cell_len(text[: shared + 1]) >= room:
        word = text.rfind(" ", 0, shared) + 1  # where the word that differs begins
        start = word if cell_len(text[word:shared]) < room // 3 else shared - 1
        while start and cell_len(text[start - 1 :]) <= room - room // 2:
            start -= 1
        text = f"{set_cell_size(text, room // 2 - 1)}…{text[start:]}"
    return text if cell_len(text) <= room else f"{set_cell_size(text, room - 1)}…"
