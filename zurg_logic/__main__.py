"""`zurg` and `python -m zurg_logic`."""

import sys


def main() -> None:
    try:
        from . import logic  # noqa: F401  (says so if the wrong kanren is installed)
    except ImportError as error:
        print(f"zurg: {error}", file=sys.stderr)
        sys.exit(2)
    from .cli.app import run

    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
