"""Run by build.mjs, under Pyodide: add bytecode, or every start of the page would compile it."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from zipfile import ZIP_DEFLATED, ZipFile


def bytecode(source: bytes, path: str) -> bytes:
    unchecked = b"\1" + bytes(11)  # PEP 552: never compared with its source
    return MAGIC_NUMBER + unchecked + marshal.dumps(compile(source, path, "exec"))


def copy_with_bytecode(original: str, copy: str, home: str) -> None:
    """Bytecode only for what has been imported, to keep the download small."""
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(original) as old, ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=9) as new:
        for name in old.namelist():
            source, path = old.read(name), f"{home}/{name}"
            if path not in used:
                new.writestr(name, source)
            elif home == original:  # the standard library, whose source nothing reads
                new.writestr(f"{name}c", bytecode(source, path))
            else:
                new.writestr(name, source)
                new.writestr(cache_from_source(name), bytecode(source, path))


ZipFile("sources.zip").extractall("/zurg")
sys.path.append("/zurg")
for module in (
    "playground.session",
    "views.html.trace_page",
    "views.svg.pictures",
):
    import_module(f"zurg_logic.{module}")
package = import_module("zurg_logic")
for name in package.__all__:
    getattr(package, name)
library = next(path for path in sys.path if path.endswith(".zip"))
copy_with_bytecode("sources.zip", "python.zip", "/zurg")
copy_with_bytecode(library, "python_stdlib.zip", library)
