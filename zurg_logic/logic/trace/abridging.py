"""Terms with their values filled in, but with the bulk of a large one left out.

A rule that walks down a list has the rest of it in every goal. Whole copies would take n² time.

>>> abridged(("numbers", list(range(1000))), {})
('numbers', [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, …])
"""

from cons.core import ConsPair

from ..core.terms import ATOMS, Atom, Bindings, Seq, Tail, Term, is_var, parts, rebuilt, walk

_LONGEST, _FIRST_ITEMS = 100, 10  # a longer list shows only so many of its items
_DEEPEST = 60
_MOST_PARTS = 1_000


class _Omitted(Atom):
    def __repr__(self) -> str:
        return "…"


def abridged(term: Term, bindings: Bindings) -> Term:
    room = _MOST_PARTS

    def copy(term: Term, depth: int) -> Term:
        nonlocal room
        term = walk(term, bindings)
        if type(term) in ATOMS or is_var(term):
            return term
        if first := _start_of_long_list(term, bindings):
            items = [*(copy(item, depth + 1) for item in first), _Omitted()]
            return tuple(items) if type(term) is tuple else items
        inside = parts(term, bindings)
        if not inside:
            return term
        if room < 0 or depth > _DEEPEST:
            return _Omitted()
        room -= len(inside)
        return rebuilt(term, [copy(part, depth + 1) for part in inside])

    return copy(term, 0)


def _start_of_long_list(term: Term, bindings: Bindings) -> list[Term]:
    """Nothing, for any other term."""
    items: list[Term] = []
    while type(term) is ConsPair and len(items) <= _LONGEST:
        items.append(term.car)
        term = walk(term.cdr, bindings)
    if type(term) is Tail:
        items += term.items[term.start : term.start + _LONGEST + 1]
    elif isinstance(term, list | Seq) or type(term) is tuple:
        items += term[: _LONGEST + 1]
    return items[:_FIRST_ITEMS] if len(items) > _LONGEST else []
