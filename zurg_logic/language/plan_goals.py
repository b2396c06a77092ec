"""Reading goals about `plan` and `total`, as `ask` and `--where` take them."""

from collections.abc import Sequence

from ..logic import Call, InputError, as_data, brief, named, variables
from ..planning.filters import Domains, Filter
from . import Where
from .names import Names
from .reader import Reader
from .vocabulary import Vocabulary


def read_filter(words: Vocabulary, goals: Where, show: Sequence[str] | None = ()) -> Filter:
    """For `show`, None means all the variables but those two, and those that begin with _."""
    plan, total = named("plan"), named("total")
    reader = Reader(
        words, "" if goals is None or callable(goals) else goals, plan=plan, total=total
    )
    written: list[Call] = []
    if callable(goals):
        written.append(as_data(goals(plan, total)))
        reader.repeated.update(variables(written, {}))
    elif goals is not None:
        written += (as_data(each.goal) for each in reader.goals())
        if reader.plans - reader.repeated or reader.repeated.isdisjoint([plan, total]):
            raise InputError(
                f"{brief(goals)} must speak of the plan as `plan`, or of its time as `total`, "
                "as in 'returnso(plan, Woody)'"
            )
    if show is None:
        show = [name for name in list(reader.variables)[2:] if name[0] != "_"]
    known = Names("variable", reader.variables)
    names = (name if name in reader.variables else known.find(name) for name in show)
    shown = {name: reader.variables[name] for name in names}
    constants = [(each,) for each in words.order]
    domains: Domains = {(x,): constants for x in shown.values() if x in reader.constants}
    return Filter(written, plan, total, shown, reader.repeated, domains)
