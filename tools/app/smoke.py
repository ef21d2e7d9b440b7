"""Tries a built app as a user would, with an empty data folder and no Python on its path."""

import json
import os
import ssl
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPSConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from referee.desktop.program import APP_NAME, COMMAND_NAME
from referee.simulator.samples import load_samples

_PATIENCE = 300
_HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"


class Trial:
    def __init__(self, executables: Path, folder: Path) -> None:
        self._executables, self.folder = executables, folder
        self._environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("PYTHON")},
            "PATH": os.environ["SYSTEMROOT"] + "\\System32" if sys.platform == "win32" else str(folder),
            "TANGRAM_REFEREE_HOME": str(folder / "home"),
            "TANGRAM_REFEREE_LISTEN": "127.0.0.1:0",
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
            "LANGUAGE": "en",
        }

    def start(self, *words: object, name: str = COMMAND_NAME, language: str = "en") -> subprocess.Popen[str]:
        return subprocess.Popen(
            [self._executables / name, *map(str, words)],
            cwd=self.folder,
            env=self._environment | {"LANGUAGE": language},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )

    def run(self, *words: object, status: int = 0, name: str = COMMAND_NAME, language: str = "en") -> str:
        with self.start(*words, name=name, language=language) as process:
            try:
                printed, _ = process.communicate(timeout=_PATIENCE)
            finally:
                process.kill()
        _expect(process.returncode == status, f"{words} exited {process.returncode}:\n{printed}")
        return printed

    def seconds_to_start(self) -> float:
        """From the double click until the home screen has been drawn, and the program has closed again."""
        times = []
        for _ in range(3):
            began = time.perf_counter()
            self.run("--first-frame", name=APP_NAME)
            times.append(time.perf_counter() - began)
        return median(times)


def _expect(is_so: object, complaint: str) -> None:
    if not is_so:
        raise SystemExit(f"The app is faulty: {complaint}")


def _doctor(trial: Trial) -> None:
    printed = trial.run("doctor")
    _expect(
        "judged right" in printed and "voices cannot be reached" not in " ".join(printed.split()), printed
    )


def _check_in_two_languages(trial: Trial) -> None:
    photo = load_samples().photos[0]
    trial.run("check", photo.file, "--card", photo.card)
    english, french = (
        trial.run("check", "absent.jpg", "--card", "cat", status=2, language=code) for code in ("en", "fr")
    )
    _expect(english != french, f"this is not French: {french}")


def _heic(trial: Trial) -> None:
    (trial.folder / "photo.heic").write_bytes(_HEIC)
    printed = trial.run("check", "photo.heic", "--card", "cat", status=2)
    _expect("is a HEIC picture" in printed, printed)


def _names(trial: Trial) -> None:
    """In an old encoding, which takes chardet's models to tell."""
    names = ("Françoise Lefèvre", "Zoë Müller", "Hélène Barrière", "José Muñoz")
    (trial.folder / "names.csv").write_bytes("\n".join(names).encode("cp1252"))
    printed = trial.run("tournament", "--names", "names.csv", "--list")
    _expect("Barri" in printed, printed)


def _race(trial: Trial) -> None:
    race = load_samples().race
    printed = trial.run("race", race.file, "--card", race.card, "--json")
    _expect(json.loads(printed[printed.index("{") :])["winner"] == race.winner, printed)


def _pdf(trial: Trial) -> None:
    trial.run("cards", "print", "cat", "--out", "cat.pdf", language="zh_CN")
    _expect((trial.folder / "cat.pdf").read_bytes().startswith(b"%PDF"), "cat.pdf is no PDF")


def _phone(trial: Trial) -> None:
    with trial.start("race", "phone", "--card", "cat", "--json") as race:
        try:
            assert race.stdout
            printed = ""
            for line in race.stdout:
                printed += line
                if line.startswith("https://"):
                    break
            _expect("https://" in printed, printed)
            address = urlsplit(printed.split()[-1])
            trust = ssl.create_default_context(cafile=trial.folder / "home/phone-key.pem")
            trust.verify_flags &= ~ssl.VERIFY_X509_STRICT
            page = b""
            with (
                closing(HTTPSConnection(address.netloc, context=trust, timeout=60)) as link,
                suppress(OSError),
            ):
                link.request("GET", address.path)
                page = link.getresponse().read()
            _expect(b"<video" in page, "the phone's page was not served")
        finally:
            race.kill()


CHECKS: dict[str, Callable[[Trial], None]] = {
    "doctor": _doctor,
    "check, in English and French": _check_in_two_languages,
    "a HEIC file's message": _heic,
    "a list of names": _names,
    "race": _race,
    "a PDF": _pdf,
    "the phone's server": _phone,
}
