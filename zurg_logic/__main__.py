"""`zurg` and `python -m zurg_logic`."""

import gc
import sys


def main() -> None:
    gc.set_threshold(100_000, 50, 50)  # tables only grow, so frequent collections find nothing
    try:
        from . import logic  # noqa: F401  (says so if the wrong kanren is installed)
    except ImportError as error:
        print(f"zurg: {error}", file=sys.stderr)
        sys.exit(2)
    from .cli.app import run

    code = run(sys.argv[1:])
    gc.freeze()  # or Python would walk every table once more on its way out
    sys.exit(code)


if __name__ == "__main__":
    main()
