"""One picture from a source."""

from dataclasses import dataclass

from referee.arrays import Image


@dataclass(frozen=True, eq=False)
class Frame:
    """`time` is the moment of capture, in seconds on the source's own clock."""

    image: Image
    time: float
