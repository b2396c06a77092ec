"""A logic engine for kanren's goals. Nothing here knows about puzzles.

Start with core/, which stands alone. docs/how-it-works.md is a tour of the rest.
"""

try:
    from kanren.core import lconj_seq  # noqa: F401  (only miniKanren has it)
except (ImportError, AttributeError) as error:
    raise ImportError(
        "zurg-logic needs the distribution miniKanren, which is missing or shadowed by the older "
        "one named kanren. Run: pip uninstall kanren unification && "
        "pip install --force-reinstall miniKanren"
    ) from error

from .kanren_adapter.dispatch import teach_kanren_our_terms

teach_kanren_our_terms()  # here, so that it is done whichever module is imported first
