"""Which picture a plan gets."""

from ...planning.results import Plan
from . import storyboard, timeline


def picture(plan: Plan) -> str:
    """The text of an SVG file."""
    return timeline.timeline(plan) if _has_lanes(plan) else storyboard.storyboard(plan)


def in_words(plan: Plan) -> str:
    view = timeline if _has_lanes(plan) else storyboard
    return f"{view.headline(plan)}. {view.description(plan)}"


def _has_lanes(plan: Plan) -> bool:
    """The timeline is of toys that all begin on the left, and all end on the right."""
    if not plan.puzzle or not plan.moves:
        return False
    if not plan.states:
        return True
    left_at_first, left_at_last = plan.states[0].args[1], plan.states[-1].args[1]
    return bool(left_at_first.size == len(plan.puzzle.toys) and left_at_last.size == 0)
