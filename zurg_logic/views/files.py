"""Writing a file whole or not at all."""

import errno
import os
import shutil
from pathlib import Path

from ..logic import InputError

MARK = "Made by zurg-logic"  # near the top of each picture and page, so that we know it as ours
_DESCRIPTORS = {"/dev/stdout": 1, "/dev/stderr": 2}


def write_whole(path: Path, text: str) -> None:
    """Write the text as UTF-8. If that fails, what was there before is still there."""
    data = text.encode("utf-8", "backslashreplace")
    try:
        if descriptor := _DESCRIPTORS.get(str(path)):
            # It may be redirected to a file. Opened again, that would lose its place in the file.
            with open(descriptor, "ab", closefd=False) as stream:
                stream.write(data)
        elif is_stream(path):
            with open(path, "ab") as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def is_stream(path: Path) -> bool:
    """A pipe or a device, which cannot be replaced, and which could take for ever to read."""
    is_device = path.parent == Path("/dev")
    return path.exists() and not path.is_dir() and (is_device or not path.is_file())


def _replace(file: Path, data: bytes) -> None:
    if file.exists() and not os.access(file, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = file.with_name(f".zurg-{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(data)
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
