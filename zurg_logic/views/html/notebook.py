"""How plans and verdicts show themselves in Jupyter."""

from base64 import b64encode

from ...planning.results import Plan, Verdicts
from ..svg.pictures import in_words, picture
from ..text.plans import plan_line
from ..text.verdicts import binding_cells, how_many, price, verdict_sentence
from .templates import render

MOST_ROWS = 50


def as_html(result: object) -> str | None:
    if isinstance(result, Plan):
        # As an image, because Jupyter strips inline SVG from a notebook that is not yet trusted.
        image = b64encode(picture(result).encode()).decode()
        return render("plan.html", image=image, words=in_words(result))
    if not isinstance(result, Verdicts):
        return None
    plans = (row.witness or row.counterexample for row in result.answers)
    return render(
        "verdicts.html",
        sentence=verdict_sentence(result, all(plan and plan.puzzle for plan in plans)),
        rows=result.answers[:MOST_ROWS],
        more=len(result.answers[MOST_ROWS:]),
        binding_cells=binding_cells,
        how_many=how_many,
        plan_line=plan_line,
        price=price,
        limit=result.limit,
    )
