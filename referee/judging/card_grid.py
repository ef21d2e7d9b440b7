"""A grid of cells in the card's frame, in which shapes and the network's maps can be laid over each other."""

from functools import cache, reduce

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.figure import rings
from referee.geometry.pieces import Kind, Pose

_CELLS_A_UNIT = 16


class CardGrid:
    """It covers a shape and a margin round it, in units."""

    def __init__(self, shape: BaseGeometry, margin: float) -> None:
        low, high = np.reshape(shapely.bounds(shape), (2, 2)) + margin * np.array([[-1], [1]])
        self._corner = complex(*low)
        self._size = (_CELLS_A_UNIT * (high - low) + 1).astype(int).tolist()
        self.to_card = np.array([[1 / _CELLS_A_UNIT, 0, low[0]], [0, 1 / _CELLS_A_UNIT, low[1]], [0, 0, 1]])

    @property
    def border(self) -> Array:
        """Whether each flat index is on it."""
        return np.pad(np.zeros(np.subtract(self._size[::-1], 2), bool), 1, constant_values=True).ravel()

    def shares(self, shape: BaseGeometry) -> Array:
        """How much of each cell the shape covers."""
        loops = [
            np.round((ring - self.to_card[:2, 2]) * _CELLS_A_UNIT * 2 + 0.5).astype(np.int32)
            for ring in rings(shape)
        ]
        fine = cv2.fillPoly(np.zeros((2 * self._size[1], 2 * self._size[0]), np.float32), loops, (1,))
        return cv2.resize(fine, self._size, interpolation=cv2.INTER_AREA)

    def warped(self, image: Array, card_to_image: Array) -> Array:
        """0 beyond the image."""
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(image, card_to_image @ self.to_card, self._size, flags=flags)

    def best_place(self, values: Array, kind: Kind, inset: float = 0.0) -> tuple[float, tuple[float, float]]:
        """The highest mean of the cells' values under a piece, laid anywhere at any angle, and where."""
        means = (
            cv2.filter2D(values, -1, each, borderType=cv2.BORDER_CONSTANT) for each in _kernels(kind, inset)
        )
        return self.peak(reduce(np.maximum, means))

    def area_within(self, reach: float, shares: Array) -> Array:
        """Of each cell, in square units."""
        return cv2.filter2D(shares, -1, _disc(reach), borderType=cv2.BORDER_CONSTANT)

    def peak(self, values: Array) -> tuple[float, tuple[float, float]]:
        _, best, _, (column, row) = cv2.minMaxLoc(values)
        spot = self._corner + complex(column, row) / _CELLS_A_UNIT
        return best, (spot.real, spot.imag)

    def points(self, cells: Array) -> Array:
        """The complex point at each flat index."""
        rows, columns = np.divmod(cells, self._size[0])
        return (self._corner + (columns + 1j * rows) / _CELLS_A_UNIT).astype(np.complex64)

    def cells(self, points: Array) -> Array:
        """The flat index of each complex point's cell. They must lie within the grid."""
        spots = (points - self._corner) * _CELLS_A_UNIT + (0.5 + 0.5j)
        return spots.imag.astype(np.intp) * self._size[0] + spots.real.astype(np.intp)


@cache
def _disc(reach: float) -> Array:
    """A kernel of the square units in each cell."""
    middle = shapely.Point(0, 0)
    return CardGrid(middle, reach).shares(middle.buffer(reach)) / _CELLS_A_UNIT**2


@cache
def _kernels(kind: Kind, inset: float) -> list[Array]:
    """That average over a piece, at each angle. A larger piece needs finer steps."""
    shape = Pose(kind).polygon.buffer(-inset)
    reach = shapely.Point(0, 0).hausdorff_distance(shape)
    grid, angles = CardGrid(shapely.Point(0, 0), reach), range(0, 360, 15 if reach < 1 else 10)
    flips = (False, True) if kind is Kind.PARALLELOGRAM else (False,)
    poses = (Pose(kind, angle=angle, flipped=flip) for angle in angles for flip in flips)
    kernels = (grid.shares(pose.polygon.buffer(-inset)) for pose in poses)
    return [kernel / kernel.sum() for kernel in kernels]
