"""Build the app for this system under dist/, try it, pack it, and report its size and its start."""

import platform
import shutil
import subprocess
import sys
import sysconfig
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import pygame

from referee import __version__
from referee.desktop.program import APP_NAME, COMMAND_NAME
from referee.ui.display import program_icon
from tools.app.licences import gpl_libraries
from tools.app.smoke import CHECKS, Trial

ROOT = Path(__file__).parents[2]
DIST, WORK = ROOT / "dist", ROOT / "build"
IS_MAC = sys.platform == "darwin"
APP = DIST / (f"{APP_NAME}.app" if IS_MAC else APP_NAME)
MOST_MEGABYTES, MOST_SECONDS = 150, 3


def build() -> None:
    WORK.mkdir(exist_ok=True)
    pygame.image.save(program_icon(512), WORK / "icon.png")
    places = ["--distpath", str(DIST), "--workpath", str(WORK), str(ROOT / "tools/app/app.spec")]
    if subprocess.call([sys.executable, "-m", "PyInstaller", "-y", "--log-level=WARN", *places], cwd=ROOT):
        sys.exit("The build failed, for the reason above.")


def pack(ending: str) -> Path:
    processor = platform.machine().lower() if IS_MAC else sysconfig.get_platform().rpartition("-")[2]
    system = "macos" if IS_MAC else platform.system().lower()
    name = DIST / f"{COMMAND_NAME}-{__version__}-{system}-{processor}{ending}"
    if sys.platform == "win32":
        return Path(shutil.make_archive(str(name), "zip", DIST, APP.name))
    if IS_MAC:  # Unlike zipfile, it keeps the bundle's links and its signature.
        subprocess.run(["ditto", "-c", "-k", "--keepParent", APP, f"{name}.zip"], check=True)
        return Path(f"{name}.zip")
    with tarfile.open(f"{name}.tar.xz", "w:xz", preset=4) as archive:
        archive.add(APP, APP.name)
    return Path(f"{name}.tar.xz")


@click.command(help=__doc__)
@click.option("--no-build", is_flag=True, help="Try and pack the app that is in dist/ already.")
def command(no_build: bool) -> None:
    if not no_build:
        click.echo("Building. This takes a few minutes.")
        build()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        trial = Trial(APP / "Contents/MacOS" if IS_MAC else APP, Path(folder))
        for name, check in CHECKS.items():
            check(trial)
            click.echo(f"Works: {name}")
        seconds = trial.seconds_to_start()
    gpl = gpl_libraries(APP)
    download = pack("-private" if gpl else "")
    megabytes = download.stat().st_size / 1e6
    click.echo(f"The home screen is up in {seconds:.1f} s (target: under {MOST_SECONDS} s).")
    click.echo(f"{download} is {megabytes:.0f} MB (limit: {MOST_MEGABYTES} MB).")
    if gpl:
        click.echo(f"Keep this one for your own use: it holds {', '.join(gpl)}, which are under the GPL.")
    sys.exit(megabytes >= MOST_MEGABYTES)


command(prog_name="run.py app")
