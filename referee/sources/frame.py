"""One picture from a source."""

from __future__ import annotations

from dataclasses import dataclass

import cv2

from referee.arrays import Image

SMALL_SIDE = 640  # At this size the smallest piece that can be judged still shows its edges.
MOST_MISSED = 60


def small_size(width: int, height: int) -> tuple[int, int]:
    scale = min(1.0, SMALL_SIDE / max(width, height))
    return max(1, round(width * scale)), max(1, round(height * scale))


@dataclass(frozen=True, eq=False)
class Frame:
    """`time` is the moment of capture, in seconds on the source's own clock.

    `missed` has small copies of the frames that came since the last one read. They time a finish to the
    camera's frame, however long the reader was busy.
    """

    image: Image
    time: float
    missed: tuple[Frame, ...] = ()

    def small(self) -> Frame:
        return Frame(cv2.resize(self.image, small_size(*self.image.shape[1::-1])), self.time)

    def flipped(self) -> Frame:
        return Frame(cv2.flip(self.image, 1), self.time, tuple(each.flipped() for each in self.missed))
