"""From what a user typed to a Source."""

import os
import re
from pathlib import Path

from referee.errors import CameraError, RefereeError, secrets_masked
from referee.language import tr
from referee.sources.camera import CameraSource
from referee.sources.devices import STREAM_SCHEMES, Progress
from referee.sources.phone.source import PHONE, PhoneSource
from referee.sources.pictures import SUFFIXES
from referee.sources.source import Source
from referee.sources.stills import Stills, pictures_in
from referee.sources.stream import StreamSource
from referee.sources.video import VideoFile

_HIGHEST_CAMERA = 99  # OpenCV reads the hundreds as the number of a back end.
_IN_SOME_BUILDS = ("srt",)


def _open(text: str, progress: Progress) -> Source:
    if text.strip().lower() == PHONE:
        phone = PhoneSource()
        progress(phone.invitation)
        return phone
    if camera := re.fullmatch(r"(?:/dev/video)?([0-9]{1,9})", text.strip()):
        if int(camera[1]) <= _HIGHEST_CAMERA:
            return CameraSource(int(camera[1]), progress)
        if not os.path.exists(text):  # noqa: PTH110
            raise CameraError(
                tr(
                    "There is no camera {number}. `tangram-referee doctor` lists the cameras.",
                    number=camera[1],
                )
            )
    if address := re.fullmatch(r"([A-Za-z][A-Za-z0-9+]+)(://.*)", text.strip()):
        if address[1].lower() not in (*STREAM_SCHEMES, *_IN_SOME_BUILDS):
            raise CameraError(
                tr(
                    "Cannot open {scheme}:// addresses. Use {schemes} or a file.",
                    scheme=address[1],
                    schemes=", ".join(STREAM_SCHEMES),
                )
            )
        return StreamSource(address[1].lower() + address[2], progress)
    if not text.strip():
        raise CameraError(
            tr("The source is blank. Give a camera number, 'phone', a video, a folder or a stream's address.")
        )
    if secrets_masked(text) != text and not os.path.exists(text):  # noqa: PTH110
        raise CameraError(tr("A camera's address begins with http:// or rtsp://. Put that in front."))
    path = Path(text)
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        return Stills(path.name, pictures_in(path))
    return Stills(path.name, [path]) if path.suffix.lower() in SUFFIXES - {".gif"} else VideoFile(path)


def open_source(
    text: str | int | os.PathLike[str],
    mirrored: bool = False,
    record: Path | None = None,
    progress: Progress = lambda _: None,
) -> Source:
    """Open a camera by number, `phone`, a stream's address, a video, a photo or a folder of photos.

    `progress` is told, in words for the user, what a slow opening is waiting for.
    """
    source = _open(str(text), progress)
    source.mirrored = mirrored
    if record is not None:
        try:
            source.record(Path(record))
        except RefereeError:
            source.close()
            raise
    return source
