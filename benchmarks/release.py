"""The first release, from git, as a yardstick."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "3c13d18"


def unpack(folder: Path) -> Path:
    """It exits if there is no git, or this checkout lacks the commit."""
    try:
        command = ["git", "archive", "--format=zip", RELEASE, "zurg_logic"]
        archive = subprocess.check_output(command, cwd=ROOT, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"--release needs git, and a checkout that has commit {RELEASE}")
    ZipFile(BytesIO(archive)).extractall(folder)
    compile_package(folder)
    return folder


def compile_package(source: Path) -> None:
    """As installing does, so that no run pays for it."""
    subprocess.run([sys.executable, "-m", "compileall", "-q", "zurg_logic"], cwd=source, check=True)
