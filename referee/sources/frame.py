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


def shrunk(image: Image, size: tuple[int, int]) -> Image:
    """At a third, as from 1080p, interpolating gives the same pixels in twice the time."""
    is_a_third = max(image.shape[:2]) == 3 * max(size)
    return cv2.resize(image, size, interpolation=cv2.INTER_NEAREST_EXACT if is_a_third else cv2.INTER_LINEAR)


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
        return Frame(shrunk(self.image, small_size(*self.image.shape[1::-1])), self.time)

    def flipped(self) -> Frame:
        return Frame(cv2.flip(self.image, 1), self.time, tuple(each.flipped() for each in self.missed))
