"""A course's helper files: the Python files beside its lessons, which the lessons may import."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_loader
from pathlib import Path


class _HelperLoader(SourceLoader):
    """Imports the course's own copy of a helper file, whatever has become of the student's."""

    def __init__(self, texts: Mapping[str, str], folder: Path) -> None:
        self._texts, self._folder = texts, folder

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return spec_from_loader(name, self) if f"{name}.py" in self._texts else None

    def get_filename(self, name: str) -> str:
        return str(self._folder / f"{name}.py")

    def get_data(self, path: str) -> bytes:
        if Path(path).name not in self._texts:
            raise FileNotFoundError(path)  # Python looks for cached bytecode first
        return self._texts[Path(path).name].encode()


@contextmanager
def importing_from(folder: Path, helpers: Mapping[str, str]) -> Iterator[None]:
    """What is imported from the folder is forgotten afterwards, and leaves no cache there."""
    folder = folder.resolve()
    before = sys.path, sys.meta_path, sys.dont_write_bytecode
    loaded = set(sys.modules)
    sys.path, sys.meta_path = [*sys.path], [_HelperLoader(helpers, folder), *sys.meta_path]
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        sys.path, sys.meta_path, sys.dont_write_bytecode = before
        for name in set(sys.modules) - loaded:
            if Path(getattr(sys.modules[name], "__file__", None) or "").resolve().parent == folder:
                del sys.modules[name]
