"""Set everything up in .venv, then run the referee (`python3 run.py demo`) or its tests (`... test`)."""

from __future__ import annotations

import hashlib
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(extras: str) -> None:
    """Only when the requirements, or this folder's place, have changed since the last time."""
    wanted = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + bytes(HERE) + extras.encode())
    done = VENV / f"installed-{wanted.hexdigest()[:12]}"
    if done.exists() and PYTHON.exists():
        return
    print("Setting up. This happens once, and takes a minute or two.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=HERE):
        sys.exit("The install failed, for the reason above. Check the internet connection and try again.")
    done.touch()


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before pip can check the version
        sys.exit("This needs Python 3.11 or later. Get it from python.org.")
    if words[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "auto", *words[1:]], cwd=HERE)
    install("")
    return subprocess.call([PYTHON, "-m", "referee", *words])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
