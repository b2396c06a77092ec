"""Telling a rule that calls itself for ever from a derivation that is merely deep.

A call that comes back inside itself, with the same arguments, will do so for ever. To catch one
cheaply, the call at each depth that is a power of two is compared with the next few inside it.
"""

from collections.abc import Hashable
from typing import Any

from cons.core import ConsPair

from ..core.errors import Outgrown
from ..core.terms import ATOMS, Tail, Term, is_var, parts, resolve, walk
from ..core.world import World
from ..search.budget import MAX_TABLE, table_cap
from ..store.contents import is_watched
from ..terms.variants import by_type, variant

WATCHED_DEPTH = 64
_LONGEST_CYCLE = 128  # calls
_MOST_PARTS = 500  # of arguments that are compared
_BENEFIT_OF_DOUBT = 4_096  # the depth for a rule that may keep a state of its own
_PATIENCE = 131_072  # the depth to which a loop may go while it could still give a wanted answer


def watch_for_loop(world: World, args: Any, depth: int) -> None:
    if depth > MAX_TABLE and depth > table_cap():
        raise Outgrown(
            f"a derivation went {depth - 1:,} calls deep. To let it go deeper, raise --max-table "
            "(in Python, Budget(max_table=...))"
        )
    past_power_of_two = depth - 2 ** (depth.bit_length() - 1)
    if past_power_of_two > _LONGEST_CYCLE or past_power_of_two > depth // 4:
        return
    if depth < _PATIENCE and (world.notes.within or not world.context.exhaustive):
        return
    if past_power_of_two == 0:
        # A search that comes to this depth again and again is looked at ever more rarely.
        memo, visits = world.context.memo, (watch_for_loop, depth)
        memo[visits] = memo.get(visits, 0) + 1
        is_due = memo[visits].bit_count() == 1
        world.note(earlier_call=is_due and (args[0], _key(world, args, depth)))
    elif world.notes.earlier_call:
        rule, key = world.notes.earlier_call
        is_back = key and rule is args[0] and key == _key(world, args, depth)
        if is_back and (depth > _BENEFIT_OF_DOUBT or world.context.compiler.is_pure(rule)):
            raise Outgrown(
                f"{getattr(rule, '__name__', 'a rule')} calls itself with the same arguments, so "
                "the search cannot end. Use @tabled, put goals that make the question smaller "
                "before the call, or ask for only some answers"
            )


def _key(world: World, args: Any, depth: int) -> Hashable:
    """None for arguments that are too large to compare, or that a constraint could tell apart."""
    if not _is_small(args, world, room=min(depth // 2, _MOST_PARTS)):
        return None
    key, unknowns = variant(resolve(args[1:], world.bindings), by_type)
    return None if any(is_watched(x, world) for x in unknowns) else key


def _is_small(term: Term, world: World, room: int) -> bool:
    todo = [term]
    while todo and len(todo) < room:
        room -= 1
        term = walk(todo.pop(), world.bindings)
        if type(term) in (ConsPair, Tail):
            todo += term.car, term.cdr
        elif type(term) not in ATOMS and not is_var(term):
            todo += parts(term, world.bindings)[: room + 1]
    return not todo
