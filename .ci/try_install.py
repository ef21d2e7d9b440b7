"""Run by the Python of a fresh install: away from the checkout, try `demo` and the phone page."""

import os
import ssl
import subprocess
import sys
import tempfile
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlsplit

import referee

PROGRAM = Path(sys.executable).with_name("tangram-referee")


def try_phone_page(home: Path) -> None:
    words = [PROGRAM, "race", "phone", "--card", "cat", "--json", "--listen", "127.0.0.1:0"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, encoding="utf-8") as race:
        try:
            address = urlsplit(next(line for line in race.stderr if line.startswith("https://")).strip())
            assert address.hostname == "127.0.0.1", address
            trust = ssl.create_default_context(cafile=home / "phone-key.pem")
            link = HTTPSConnection(address.netloc, context=trust, timeout=60)
            link.request("GET", address.path)
            answer = link.getresponse()
            assert answer.status == 200 and b"getUserMedia" in answer.read(), answer.status
        finally:
            race.kill()


def try_demo() -> None:
    calls = subprocess.check_output([PROGRAM, "demo"], encoding="utf-8")
    assert "finishes in" in calls and "wins the game" in calls, calls


assert Path(referee.__file__).is_relative_to(sys.prefix), referee.__file__
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ.update(TANGRAM_REFEREE_HOME=folder, SDL_VIDEODRIVER="dummy")
    try_phone_page(Path(folder))
    try_demo()
print(f"{Path(sys.prefix).name}: demo plays, and the phone's page is served")
