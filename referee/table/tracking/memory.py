"""The last seconds of a table, steadied and evenly lit, and how it looks where it is bare.

A point on the table is given as the pixel that it had in the first frame.
"""

import math
import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from referee.arrays import Array, Image, Points, Region, median
from referee.geometry.plane import project
from referee.sources.frame import Frame, small_size
from referee.table.tracking.motion import CELL, NEIGHBOURS, MotionMap
from referee.table.tracking.steadying import Steadier
from referee.vision.limits import limits
from referee.vision.segmentation import UNLIKE_TABLE
from referee.vision.view import View, sample

_MOST_FRAMES, _MOST_SECONDS = 64, 10.0  # 45 MB; the older frames are thinned out
SETTLED = 0.49  # seconds; a hand that pauses on a piece is off again sooner
LONGEST_REST = 3.0  # seconds more before table that is known is taken to have changed, and not to be an arm
SAME_COLOUR, DEEPEST_SHADOW = 0.06, 0.45  # between logarithms
_FLOOR = np.float32(24)  # grey levels added before a logarithm, to keep the noise in black down
_FURTHEST_SHIFT = 0.1  # of the picture


def is_alike(apart: Array, shade: float = 0.0, leeway: float = 1.0) -> Array:
    """Whether logarithms of colours differ only by noise, and by a shadow no deeper than `shade`."""
    shadow = apart.mean(axis=-1, keepdims=True).clip(-shade, 0) if shade else 0
    return np.asarray(np.abs(apart - shadow).max(axis=-1) < leeway * SAME_COLOUR)


def is_alike_in_any_light(apart: Array, shade: float, leeway: float = 1.0) -> Array:
    """The light may have grown by `shade`, as well as fallen."""
    blue, green, red = np.moveaxis(apart, -1, 0)  # Far quicker than reducing along so short an axis.
    light = ((blue + green + red) / 3).clip(-shade, shade)
    worst = np.maximum(np.maximum(np.abs(blue - light), np.abs(green - light)), np.abs(red - light))
    return np.asarray(worst < leeway * SAME_COLOUR)


def palette(logs: Array, count: int = 12) -> Array:
    """A few of those colours, from dark to light, without the extremes."""
    order = logs.sum(axis=1).argsort()
    return logs[order[np.linspace(0, len(logs) - 1, count + 2).astype(int)[1:-1]]] if len(logs) else logs


def _scaling(across: float, down: float) -> Array:
    return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def _warped(image: Array, to_image: Array, size: Sequence[int], sampling: int = cv2.INTER_LINEAR) -> Array:
    flags = sampling | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, to_image[:2], size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


@dataclass(frozen=True, eq=False)
class SteadyFrame:
    """A small copy of a frame. `to_picture` and `to_image` map the table to the frame and to the copy.

    `filmed` is its time less every gap in the frames, during which nothing is known to have held still.
    """

    image: Image
    time: float
    filmed: float
    to_picture: Array
    to_image: Array
    gains: Array
    changed_at: Array
    cell: float

    def spots(self, plane: Array, points: Points) -> Points:
        """Those of a plane that lies in this frame, as a row of points on the table."""
        return project(self.to_table @ plane, points)[None].astype(np.float32)

    def logs(self, spots: Points) -> Array:
        """The logarithms of the evenly lit colours, at points on the table: rows x columns x 2."""
        row = spots[0, :, 1] / self.cell
        gains = self.gains.take(row.astype(int), axis=0, mode="clip").ravel()
        colours = sample(self.image, cv2.transform(spots, self.to_image[:2]))
        return np.log(colours.reshape(len(spots), -1) * gains + _FLOOR).reshape(colours.shape)

    def shifted(self, offset: Points) -> "SteadyFrame":
        """As if the table lay that much further along in its `image`."""
        move = np.array([[1, 0, offset[0]], [0, 1, offset[1]], [0, 0, 1]])
        return replace(self, to_image=self.to_image @ move) if offset.any() else self

    @cached_property
    def to_table(self) -> Array:
        return np.linalg.inv(self.to_picture)

    def moved_at(self, region: Region | None = None, outside: Sequence[Region] = ()) -> float:
        """When anything last changed in that part of this frame, or anywhere."""
        times = self.changed_at.copy() if outside else self.changed_at
        for each in outside:
            times[self._cells(each)] = -math.inf
        return float((times[self._cells(region)] if region else times).max(initial=-math.inf))

    def sharpness(self, region: Region) -> float:
        """The energy of the edges there, which a hunting lens lowers."""
        scale = self.image.shape[1] / (self.cell * self.changed_at.shape[1])
        x, y, width, height = (int(each * scale) for each in region)
        part = self.image[y : y + height + 1, x : x + width + 1, 1]
        return float(cv2.norm(cv2.Laplacian(part, cv2.CV_16S, ksize=3))) if part.size else 0.0

    def _cells(self, region: Region) -> tuple[slice, slice]:
        (a, b, across), (c, d, down), _ = self.to_table.tolist()
        x, y = region.centre
        shifts = (a * x + b * y + across - x, c * x + d * y + down - y) * 2
        left, top, right, bottom = (
            max(0, round((side + shift) / self.cell))
            for side, shift in zip(region.bounds, shifts, strict=True)
        )
        return np.s_[top : max(bottom, top + 1), left : max(right, left + 1)]


class TableMemory:
    """For pictures of one size."""

    def __init__(self, width: int, height: int) -> None:
        self.size = width, height
        self.frames: list[SteadyFrame] = []
        self._small_size = small_size(width, height)
        across, down = (CELL * max(1, round(side / 2 / CELL)) for side in self._small_size)
        self._thumbnail_size = across, down
        self._to_small = _scaling(*np.divide(self._small_size, self.size))
        self._to_thumbnail = _scaling(*np.divide(self._thumbnail_size, self.size))
        self._steadier = Steadier()
        self._motion: MotionMap | None = None
        self._steps: deque[float] = deque(maxlen=9)
        self._bare = np.zeros((*self._small_size[::-1], 3), np.uint8)  # Black is not known yet.
        self._usual_colour = np.zeros(3, np.uint8)
        self._began_at = -math.inf

    @property
    def latest(self) -> SteadyFrame:
        return self.frames[-1]

    @property
    def usual_step(self) -> float:
        return statistics.median_low(self._steps) if self._steps else 0.0

    def add(self, frame: Frame) -> SteadyFrame:
        """The frame may be a small copy."""
        image = cv2.resize(frame.image, self._small_size)
        cv2.GaussianBlur(image, (3, 3), 0, image)
        motion = self._follow(cv2.resize(image, self._thumbnail_size), frame.time)
        filmed = 0.0
        if self.frames:
            step = frame.time - self.latest.time
            filmed = self.latest.filmed + step * (step <= max(0.15, 2.5 * self.usual_step or math.inf))
            self._steps.append(step)
        to_picture = np.linalg.inv(self._to_thumbnail) @ self._steadier.to_picture @ self._to_thumbnail
        cell = self.size[0] / motion.changed_at.shape[1]
        to_image, changed_at = self._to_small @ to_picture, motion.changed_at.copy()
        self.frames.append(
            SteadyFrame(image, frame.time, filmed, to_picture, to_image, motion.gains, changed_at, cell)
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

    @property
    def has_strayed(self) -> bool:
        """Whether the camera has moved so far that much of what it shows is not on the map."""
        shift = project(self.latest.to_picture, np.divide(self.size, 2)) / self.size - 0.5
        return bool(np.abs(shift).max() > _FURTHEST_SHIFT)

    def bare_logs(self, spots: Points) -> Array:
        """At a row of points on the table. Where it has not been seen, it is as the others are."""
        bare = self._bare_at(spots)
        is_known = bare.any(axis=1)
        bare[~is_known] = median(bare[is_known]) if is_known.any() else self._usual_colour
        return np.log(bare + _FLOOR)

    def table_colours(self, spots: Points) -> Array:
        """The logarithms of a few from round there, which serve where a pattern is unknown or out of line."""
        bare = self._bare_at(spots)
        known = bare[bare.any(axis=1)] if bare.any() else self._usual_colour[None]
        return palette(np.log(known + _FLOOR), 6)

    def unlike_bare(self, logs: Array, spots: Points) -> Array:
        """How the colours at a row of points differ from the table's: without end, where it is not known."""
        bare = self._bare_at(spots)
        return np.where(bare[:, :1] > 0, logs - np.log(bare + _FLOOR), np.inf)

    def shows_bare_table(self, frame: SteadyFrame, spots: Points, leeway: float = 1.0) -> bool:
        return bool(is_alike(self.unlike_bare(frame.logs(spots)[0], spots), leeway=leeway).all())

    def _bare_at(self, spots: Points) -> Array:
        return cv2.remap(self._bare, cv2.transform(spots, self._to_small[:2]), None, cv2.INTER_NEAREST)[0]  # type: ignore[call-overload]

    def learn_bare_table(self, views: Sequence[View], frame: SteadyFrame) -> None:
        """From what the network calls table, has its colours and lies still: it can overlook an arm."""
        is_new = ~cv2.resize(self._bare, frame.changed_at.shape[::-1]).any(axis=2)
        quiet_since = np.maximum(frame.time - SETTLED - LONGEST_REST * ~is_new, self._began_at)
        cells = (frame.changed_at <= quiet_since).view(np.uint8)
        is_quiet = cv2.resize(cv2.erode(cells, NEIGHBOURS), self._small_size)
        from_small = np.linalg.inv(self._to_small)
        for view in views:
            to_view = np.linalg.inv(view.to_picture) @ frame.to_picture @ from_small
            is_table = cv2.inRange(
                view.maps, np.zeros(4), np.array([limits.unsure] * UNLIKE_TABLE + [limits.sure])
            )
            flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
            mask = cv2.warpAffine(cv2.erode(is_table, NEIGHBOURS), to_view[:2], self._small_size, flags=flags)
            x, y, width, height = cv2.boundingRect(mask := cv2.min(mask, is_quiet))
            if width:
                corner, part = (
                    np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]),
                    np.s_[y : y + height, x : x + width],
                )
                seen = _warped(frame.image, frame.to_image @ from_small @ corner, (width, height))
                gains = cv2.resize(frame.gains, (1, len(mask)))[y : y + height].repeat(width, axis=1)
                seen = np.maximum(cv2.multiply(seen, gains, dtype=cv2.CV_8U), 1)
                self._bare[part] = cv2.copyTo(seen, mask[part], self._bare[part].copy())
                self._usual_colour = np.array(cv2.mean(seen, mask[part])[:3], np.uint8)

    def _follow(self, thumbnail: Array, time: float) -> MotionMap:
        if self._motion is None:
            self._motion, self._began_at = MotionMap(thumbnail, time), time
        elif self._motion.is_as_before(thumbnail):
            return self._motion
        self._steadier.follow(cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY), time)
        in_view, move = np.ones(self._motion.changed_at.shape, np.float32), self._steadier.to_picture
        if (move != np.eye(3)).any():
            thumbnail, cells = (
                _warped(thumbnail, move, self._thumbnail_size, cv2.INTER_NEAREST),
                _scaling(CELL, CELL),
            )
            in_view = cv2.warpAffine(
                in_view, np.linalg.inv(np.linalg.inv(cells) @ move @ cells)[:2], in_view.shape[::-1]
            )  # type: ignore[assignment]
        self._motion.follow(thumbnail, time, in_view > 0.9)
        return self._motion

    def _thin_out(self) -> None:
        ages = self.latest.time - np.array([frame.time for frame in self.frames])
        if len(ages) > 2 and ages[1] > _MOST_SECONDS:
            del self.frames[0]
        elif len(ages) > _MOST_FRAMES:  # The frame that leaves the least gap, for its age.
            del self.frames[1 + int(((ages[:-2] - ages[2:]) / (ages[1:-1] + 1e-9)).argmin())]
