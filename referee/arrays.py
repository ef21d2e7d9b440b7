"""Names for the arrays that pass between stages."""

from typing import Any, NamedTuple

from numpy.typing import NDArray

Array = NDArray[Any]
Points = NDArray[Any]  # N x 2 floats; x runs right and y down, on cards, tables and screens alike
Image = NDArray[Any]  # height x width x 3, uint8, BGR


class Region(NamedTuple):
    """A box in a picture, in pixels."""

    x: int
    y: int
    width: int
    height: int
