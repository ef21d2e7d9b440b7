"""Photos shown one after another, as if a camera had watched each for a moment."""

import re
from collections.abc import Sequence
from pathlib import Path

from referee.errors import PictureError, cause_of
from referee.language import tr
from referee.sources.frame import Frame
from referee.sources.pictures import SUFFIXES, fitted, read_picture
from referee.sources.source import Source

_RATE = 10
_FRAMES_EACH = 15


def _counting_order(path: Path) -> list[str | int]:
    """So that shot2 comes before shot10."""
    parts = re.split(r"([0-9]+)", path.name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def pictures_in(folder: Path) -> list[Path]:
    try:
        found = [path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and path.is_file()]
    except OSError as error:
        raise PictureError(
            tr(
                "Cannot read {folder}: {cause}. Choose a folder you may read.",
                folder=folder,
                cause=cause_of(error),
            )
        ) from error
    # macOS leaves a hidden "._" twin beside each file that it copies to a memory card.
    found = [path for path in found if not path.name.startswith(".")]
    if not found:
        raise PictureError(
            tr(
                "{folder} holds no pictures. Name a folder of photos, a video or a camera number.",
                folder=folder,
            )
        )
    return sorted(found, key=_counting_order)


class Stills(Source):
    """Each picture lasts 1.5 seconds, at the size of the first."""

    def __init__(self, name: str, paths: Sequence[Path]) -> None:
        super().__init__(name, len(paths) * _FRAMES_EACH / _RATE)
        self._paths = paths
        self._image = read_picture(paths[0])
        self._count = 0

    def _next(self) -> Frame | None:
        index, repeat = divmod(self._count, _FRAMES_EACH)
        if index == len(self._paths):
            return None
        if index and not repeat:
            height, width = self._image.shape[:2]
            self._image = fitted(read_picture(self._paths[index]), width, height)
        self._count += 1
        return Frame(self._image, (self._count - 1) / _RATE)

    def _release(self) -> None:
        """No file stays open."""
