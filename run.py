"""Set everything up in .venv, then run the referee (`python3 run.py demo`), `test` it, or build its `app`."""

from __future__ import annotations

import hashlib
import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
RECEIPT, UNFINISHED = VENV / "installed.json", VENV / "installing"


def packages_folder() -> Path | None:
    """None if the environment is absent, has no pip, or was made by a Python that has since gone."""
    question = "import json, pip; print(json.dumps(pip.__path__[0]))"
    try:
        answer = subprocess.check_output([PYTHON, "-I", "-c", question], stderr=subprocess.DEVNULL)
        return Path(json.loads(answer)).parent
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None


def packages_in(folder: Path) -> set[str]:
    return {path.parent.name for path in folder.glob("*/__init__.py")}


def read_receipt() -> dict[str, list[str]]:
    try:
        return json.loads(RECEIPT.read_bytes())
    except (OSError, ValueError):
        return {"installs": [], "packages": []}


def make_environment() -> Path:
    subprocess.call([sys.executable, "-m", "venv", "--clear", VENV])
    folder = packages_folder()
    if folder is None:
        sys.exit(
            f"Python could not make {VENV}. Close the program if it is running, and check that you may "
            "write there. On Debian or Ubuntu, install python3-venv."
        )
    return folder


def likely_cure() -> str:
    if sysconfig.get_platform() in ("win32", "win-arm64"):
        return (
            "Some libraries are not made for this 32-bit or ARM Python. Put python.org's "
            f'"Windows installer (64-bit)" in its place, delete {VENV} and try again.'
        )
    return "Check the internet connection and try again."


def install(extras: str) -> None:
    # Without --prefer-binary, pip compiles the newest OpenCV on a Mac that only older wheels fit.
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    UNFINISHED.touch()
    status = subprocess.call([*pip, "--editable", f".{extras}"], cwd=HERE)
    if status in (0, 1):  # With any other it was killed, perhaps half-way through a package.
        UNFINISHED.unlink()
    if status:
        sys.exit(f"The install failed, for the reason above. {likely_cure()}")


def point_here(folder: Path) -> None:
    """In ASCII: pip writes this path in UTF-8, and Python 3.11 dies reading that in a Windows code page."""
    line = f"import sys; sys.path.append({str(HERE)!a})\n".encode()
    for pointer in folder.glob("*tangram_referee*.pth"):
        if pointer.read_bytes() != line:
            pointer.write_bytes(line)


def set_up(extras: str) -> None:
    """Make a broken environment afresh, and install only when the requirements have changed."""
    requirements = hashlib.sha256((HERE / "pyproject.toml").read_bytes()).hexdigest()
    folder, receipt = packages_folder(), read_receipt()
    if folder and (UNFINISHED.exists() or not packages_in(folder).issuperset(receipt["packages"])):
        folder = None
    if folder is None or requirements + extras not in receipt["installs"]:
        print("Setting up. This happens once, and takes a minute or two.", file=sys.stderr)
        folder = folder or make_environment()
        install(extras)
        done = {"installs": [requirements, requirements + extras], "packages": sorted(packages_in(folder))}
        RECEIPT.write_text(json.dumps(done))
    point_here(folder)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before pip can check the version
        sys.exit("This needs Python 3.11 or later. Get it from python.org.")
    if words[:1] == ["test"]:
        set_up("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "auto", *words[1:]], cwd=HERE)
    if words[:1] == ["app"]:
        set_up("[app]")
        return subprocess.call([PYTHON, "-m", "tools.app", *words[1:]], cwd=HERE)
    set_up("")
    # iCloud marks all of .venv hidden, and Python then skips the file in it that points here.
    path = os.pathsep.join(filter(None, (str(HERE), os.environ.get("PYTHONPATH"))))
    return subprocess.call([PYTHON, "-m", "referee", *words], env={**os.environ, "PYTHONPATH": path})


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
