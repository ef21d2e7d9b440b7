"""Checks of the install, the user's files, the display, sound and cameras.

Each check imports what it needs, so that a broken library is a finding and not a crash.
"""

import importlib
import platform
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from importlib import metadata

from referee import __version__
from referee.desktop.program import is_app
from referee.errors import RefereeError
from referee.paths import user_folder

_OPENCV_WHEELS = tuple(
    f"opencv{extra}-python{kind}" for extra in ("", "-contrib") for kind in ("", "-headless")
)
_LIBRARIES = (
    "numpy",
    "shapely",
    "PIL",
    "fpdf",
    "svgelements",
    "rich",
    "psutil",
    "aiohttp",
    "babel",
    "chardet",
    "configupdater",
    "cryptography",
    "segno",
    "msgspec",
    "uharfbuzz",
    "wakepy",
)
_REINSTALL = (
    "Unpack the app again." if is_app() else "Install tangram-referee again, in a new virtual environment."
)
_LEAST_FREE_MB = 100
_SLOWEST_CAMERA = 12
_FEWEST_ROWS = 720
_CAMERA_FRAMES, _CAMERA_SECONDS = 30, 7


class Health(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"


@dataclass(frozen=True)
class Finding:
    """A warning limits what can be played. A failure stops the program from working."""

    health: Health
    detail: str
    cure: str = ""


def _installed(name: str) -> bool:
    return any(True for _ in metadata.distributions(name=name))


def check_libraries() -> Iterator[Finding]:
    for name in _LIBRARIES if is_app() else (*_LIBRARIES, "pillow_heif"):
        importlib.import_module(name)
    yield Finding(
        Health.OK, f"tangram-referee {__version__}, Python {platform.python_version()}, {platform.system()}"
    )


def check_opencv() -> Iterator[Finding]:
    wheels = [name for name in _OPENCV_WHEELS if _installed(name)]
    wanted = "opencv-python-headless" if platform.system() == "Linux" else "opencv-python"
    swap = f"Run: pip uninstall -y {' '.join(wheels or [wanted])}, then: pip install --prefer-binary {wanted}"
    if len(wheels) > 1:
        yield Finding(Health.FAILED, f"{' and '.join(wheels)} overwrite each other's files.", swap)
    try:
        cv2 = importlib.import_module("cv2")
    except ImportError as error:
        cause = "it needs libGL, which this system lacks" if "libGL" in str(error) else str(error)
        yield Finding(Health.FAILED, f"OpenCV does not load: {cause}.", swap)
        return
    if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
        is_windows_on_arm = (platform.system(), platform.machine()) == ("Windows", "ARM64")
        cure = "OpenCV for Windows on ARM comes without it. Install the x64 Python, and this program in that."
        detail = "This OpenCV has no FFmpeg, so some videos, and streams other than MJPEG, will not open."
        yield Finding(Health.WARNING, detail, cure if is_windows_on_arm else swap)
    elif len(wheels) <= 1:
        yield Finding(Health.OK, f"OpenCV {cv2.__version__}")


def check_judging() -> Iterator[Finding]:
    from referee.cards.library import load_card
    from referee.cards.shipped import shipped_cards
    from referee.judging.judge import judge
    from referee.simulator.samples import load_samples
    from referee.sources.pictures import read_picture
    from referee.vision.observe import observe

    sample = load_samples().photos[0]
    verdict = judge(observe(read_picture(sample.file)), load_card(sample.card))
    if verdict.reason == sample.reason:
        yield Finding(Health.OK, f"{len(shipped_cards())} cards load, and a sample photo is judged right.")
    else:
        yield Finding(Health.FAILED, f"A sample photo is judged wrongly: {verdict.message}", _REINSTALL)


def check_folder() -> Iterator[Finding]:
    folder = user_folder()
    try:
        nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        tempfile.TemporaryFile(dir=nearest).close()
        free = shutil.disk_usage(nearest).free / 1e6
    except OSError as error:
        cure = "Set TANGRAM_REFEREE_HOME to a folder that you may write to."
        yield Finding(Health.FAILED, f"Nothing can be saved in {folder}: {error.strerror}.", cure)
        return
    if free < _LEAST_FREE_MB:
        yield Finding(Health.WARNING, f"Only {free:.0f} MB is free for {folder}.", "Free some space.")
    else:
        yield Finding(Health.OK, str(folder))


def check_own_files() -> Iterator[Finding]:
    from referee.cards.card import Deck
    from referee.cards.library import own_faults
    from referee.records.database import open_records
    from referee.settings import GENERAL, Preferences, Settings
    from referee.table.setup.profile import load_profile

    settings = Settings()
    settings.read(GENERAL, Preferences())
    with open_records() as database:
        notices = [
            *settings.notices,
            database.notice,
            *(fault for deck in Deck for fault in own_faults(deck)),
        ]
    yield from (Finding(Health.WARNING, str(notice)) for notice in notices if notice)
    profile = load_profile()
    table = f"A table with {len(profile.seats)} seat(s) is saved." if profile else "No table is saved yet."
    yield Finding(Health.OK, f"The records open. {table}")


def check_display() -> Iterator[Finding]:
    from referee.ui.display import has_display

    if has_display():
        yield Finding(Health.OK, "A window can be opened.")
    else:
        yield Finding(
            Health.WARNING, "There is no screen.", "Play from a desktop. check and race --json need none."
        )


def check_sound() -> Iterator[Finding]:
    from referee.ui.sounds import Speaker

    speaker = Speaker()
    speaker.close()
    if speaker.is_present:
        yield Finding(Health.OK, "There is a sound device.")
    else:
        yield Finding(Health.WARNING, "There is no sound device, so games are silent.", "Plug in speakers.")


def check_voice() -> Iterator[Finding]:
    from referee.language.choice import spoken_locale
    from referee.ui.sounds import Speaker
    from referee.voice import voices

    locale, speaker = spoken_locale(), Speaker()
    speaker.close()
    try:
        voice = voices.find_voice(speaker, str(locale))
    except (ImportError, OSError) as error:
        yield Finding(Health.WARNING, f"The voices cannot be reached: {error}", voices.NEEDS)
        return
    if voice:
        yield Finding(Health.OK, f"Calls are spoken by {voice.name}.")
    else:
        lack = f"There is no {locale.get_language_name('en')} voice, so games have only their sounds."
        yield Finding(Health.WARNING, lack, voices.CURE)


def _check_camera(number: int, name: str) -> Iterator[Finding]:
    from referee.sources.opening import open_source
    from referee.table.setup.advice import light_advice

    count, image = 0, None
    with open_source(number) as source:
        while count < _CAMERA_FRAMES and source.now() < _CAMERA_SECONDS:
            if frame := source.read():
                count, image = count + 1, frame.image
    if image is None or source.frame_rate is None:
        yield Finding(
            Health.WARNING, f"{number}: {name} opens, but its picture does not move.", "Plug it in again."
        )
        return
    cures = [advice.text for advice in light_advice(image)]
    if source.frame_rate < _SLOWEST_CAMERA:
        cures.append("That is slow for a close race. Add light, and plug it in without a hub.")
    if min(image.shape[:2]) < _FEWEST_ROWS:
        cures.append("That is a small picture, enough for one or two players.")
    detail = (
        f"{number}: {name}, {image.shape[1]} x {image.shape[0]} at {source.frame_rate:.0f} frames a second"
    )
    yield Finding(Health.WARNING if cures else Health.OK, detail, " ".join(cures))


def check_cameras() -> Iterator[Finding]:
    from referee.sources.devices import ask_permission, camera_cure, list_cameras, once_allowed

    ask_permission()
    cameras = once_allowed(list_cameras, lambda words: print(words, file=sys.stderr))
    if not cameras:
        yield Finding(
            Health.WARNING,
            "No camera gives a picture.",
            f"{camera_cure()} Or use a phone. solo --screen needs none.",
        )
    for camera in cameras:
        yield from _check_camera(camera.number, camera.name)


def check_phone() -> Iterator[Finding]:
    from referee.sources.phone.addresses import NO_NETWORK, network_addresses

    if addresses := network_addresses():
        yield Finding(Health.OK, f"A phone on the same Wi-Fi would reach {' or '.join(addresses)}.")
    else:
        yield Finding(Health.WARNING, NO_NETWORK())


CHECKS: dict[str, Callable[[], Iterator[Finding]]] = {
    "Install": check_libraries,
    "OpenCV": check_opencv,
    "Judging": check_judging,
    "Data folder": check_folder,
    "Your files": check_own_files,
    "Display": check_display,
    "Sound": check_sound,
    "Voice": check_voice,
    "Cameras": check_cameras,
    "Phone": check_phone,
}


def examine() -> Iterator[tuple[str, Finding]]:
    """Each finding with its topic, as soon as it is known."""
    for topic, check in CHECKS.items():
        try:
            yield from ((topic, finding) for finding in check())
        except RefereeError as error:
            yield topic, Finding(Health.FAILED, str(error))
        except Exception as error:  # A broken install fails in any way at all.
            yield topic, Finding(Health.FAILED, f"{type(error).__name__}: {error}", _REINSTALL)
