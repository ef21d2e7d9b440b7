"""What both of the app's executables run. Each knows by its own name whether it has a console."""

import multiprocessing
import os
import sys
from pathlib import Path

from referee.desktop.program import COMMAND_NAME

multiprocessing.freeze_support()

# The file manager and other programs that it starts must not be given the app's own libraries.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
        os.environ["LD_LIBRARY_PATH"] = original

if Path(sys.executable).stem.lower() == COMMAND_NAME:
    from referee.cli.main import main

    main()
else:
    from referee.cli.windowed import command

    command()
