"""How plans and verdicts show themselves in Jupyter. The libraries load on first display."""

from base64 import b64encode

from ..bridge.results import Plan, Verdicts, as_html
from .text import binding_cells, plan_line, verdict_sentence

MOST_ROWS = 50


@as_html.register
def _plan(plan: Plan) -> str:
    from .templates import render
    from .timeline import description, headline, timeline

    # As an image, because Jupyter strips inline SVG from a notebook that is not yet trusted.
    image = b64encode(timeline(plan).encode()).decode()
    return render("plan.html", image=image, words=f"{headline(plan)}. {description(plan)}")


@as_html.register
def _verdicts(verdicts: Verdicts) -> str:
    from .templates import render

    return render(
        "verdicts.html",
        sentence=verdict_sentence(verdicts),
        rows=verdicts.answers[:MOST_ROWS],
        more=len(verdicts.answers[MOST_ROWS:]),
        binding_cells=binding_cells,
        plan_line=plan_line,
    )
