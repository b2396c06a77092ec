"""What a search for the least or the greatest shows when it is cut off."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from ..logic import Unproved
from ..views.text.answers import UNPROVED
from .deadline import in_overtime
from .output import Output


@contextmanager
def showing_best_so_far(
    out: Output, show: Callable[[Any], object], heading: bool = True
) -> Iterator[None]:
    try:
        yield
    except Unproved as cut:
        out.fields["proved_best"] = False
        if heading:
            out.lines([UNPROVED])
        in_overtime(partial(show, cut.found))
        raise
