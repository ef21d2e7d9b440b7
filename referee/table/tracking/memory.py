"""The last seconds of a table, steadied and evenly lit."""

import math
import statistics
from collections import deque

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.plane import project
from referee.sources.frame import Frame, shrunk, small_size
from referee.table.tracking.bare_table import BareTable
from referee.table.tracking.motion import CELL, MotionMap
from referee.table.tracking.steady_frame import SETTLED, SteadyFrame, scaling, warped
from referee.table.tracking.steadying import Steadier

_MOST_FRAMES, _MOST_SECONDS = 64, 10.0  # 45 MB; the older frames are thinned out
_FURTHEST_SHIFT = 0.1  # of the picture
_SAMPLES = 16j  # across a shape, and down it


class TableMemory:
    """For pictures of one size."""

    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self.frames: list[SteadyFrame] = []
        self._small_size = small_size(width, height)
        across, down = (CELL * max(1, round(side / 2 / CELL)) for side in self._small_size)
        self._thumbnail_size = across, down
        self._to_small = scaling(*np.divide(self._small_size, self.size))
        self._to_thumbnail = scaling(*np.divide(self._thumbnail_size, self.size))
        self._steadier = Steadier()
        self._motion: MotionMap | None = None
        self._steps: deque[float] = deque(maxlen=9)
        self.bare, self.began_at = BareTable(self._small_size, self._to_small), -math.inf
        self._move_camera(self._steadier.to_picture)

    @property
    def latest(self) -> SteadyFrame:
        return self.frames[-1]

    @property
    def usual_step(self) -> float:
        return statistics.median_low(self._steps) if self._steps else 0.0

    def add(self, frame: Frame) -> SteadyFrame:
        """The frame may be a small copy."""
        image = cv2.GaussianBlur(shrunk(frame.image, self._small_size), (3, 3), 0)
        motion = self._follow(cv2.resize(image, self._thumbnail_size), frame.time)
        filmed = 0.0
        if self.frames:
            step = frame.time - self.latest.time
            filmed = self.latest.filmed + step * (step <= max(0.15, 2.5 * self.usual_step or math.inf))
            self._steps.append(step)
        cell, changed_at = self.size[0] / motion.changed_at.shape[1], motion.changed_at.copy()
        self.frames.append(
            SteadyFrame(image, frame.time, filmed, *self._maps, motion.gains, changed_at, cell)
        )
        self._thin_out()
        return self.latest

    def frames_after(self, time: float) -> list[SteadyFrame]:
        return [frame for frame in self.frames if frame.time > time]

    def filmed(self, start: float, end: float) -> float:
        """The seconds between two moments, less any gaps in the frames."""
        times, filmed = zip(*((frame.time, frame.filmed) for frame in self.frames), strict=True)
        first, last = np.interp((start, end), times, filmed)
        return float(last - first)

    def has_always_shown(self, shape: BaseGeometry, frame: SteadyFrame) -> bool:
        """Whether that part of the frame has the very pattern that it had in the oldest one."""
        left, top, right, bottom = shape.bounds
        grid = np.mgrid[left:right:_SAMPLES, top:bottom:_SAMPLES].reshape(2, -1).T
        grid, oldest = grid[shapely.contains_xy(shape, grid)], self.frames[0]
        if frame.time - oldest.time < SETTLED or not len(grid):
            return False
        then, now = (each.logs(frame.spots(np.eye(3), grid))[0] for each in (oldest, frame))
        return bool(2 * (now - then).var(axis=0).sum() < then.var(axis=0).sum())

    def _follow(self, thumbnail: Array, time: float) -> MotionMap:
        if self._motion is None:
            self._motion, self.began_at = MotionMap(thumbnail, time), time
        elif self._motion.is_as_before(thumbnail):
            return self._motion
        before = self._steadier.to_picture
        self._steadier.follow(cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY), time)
        if (move := self._steadier.to_picture) is not before:
            self._move_camera(move)
        thumbnail = warped(thumbnail, move, self._thumbnail_size)
        self._motion.follow(thumbnail, time, self._in_view)
        return self._motion

    def _move_camera(self, move: Array) -> None:
        """If it `has_strayed`, much of what it shows is not on the map."""
        to_picture = np.linalg.inv(self._to_thumbnail) @ move @ self._to_thumbnail
        self._maps = to_picture, np.linalg.inv(to_picture), self._to_small @ to_picture
        shift = project(to_picture, np.divide(self.size, 2)) / self.size - 0.5
        self.has_strayed = bool(np.abs(shift).max() > _FURTHEST_SHIFT)
        cells, size = scaling(CELL, CELL), [side // CELL for side in self._thumbnail_size]
        from_picture = np.linalg.inv(move @ cells) @ cells
        inner = np.zeros(size[::-1], np.uint8)
        inner[1:-1, 1:-1] = 1  # A sway smears the outermost cells, so they would never come to rest.
        self._in_view = np.logical_and(inner, cv2.warpAffine(inner, from_picture[:2], size))

    def _thin_out(self) -> None:
        ages = self.latest.time - np.array([frame.time for frame in self.frames])
        if len(ages) > 2 and ages[1] > _MOST_SECONDS:
            del self.frames[0]
        elif len(ages) > _MOST_FRAMES:  # The frame that leaves the least gap, for its age.
            del self.frames[1 + int(((ages[:-2] - ages[2:]) / (ages[1:-1] + 1e-9)).argmin())]
