"""What kanren lacks, for any puzzle. Nothing here knows about toys."""

try:
    from kanren.core import lconj_seq  # noqa: F401  (only miniKanren has it)
except (ImportError, AttributeError) as error:
    raise ImportError(
        "zurg-logic needs the distribution miniKanren, which is missing or shadowed by the older "
        "one named kanren. Run: pip uninstall kanren unification && "
        "pip install --force-reinstall miniKanren"
    ) from error
