"""How the table looks with nothing on it, wherever a look has seen that."""

from collections.abc import Sequence

import cv2
import numpy as np

from referee.arrays import Array, Points, median
from referee.geometry.plane import project
from referee.table.tracking.motion import NEIGHBOURS
from referee.table.tracking.steady_frame import LONGEST_REST, SETTLED, SteadyFrame, warped
from referee.vision.colours import as_logs, is_alike, palette
from referee.vision.limits import limits
from referee.vision.segmentation import UNLIKE_TABLE
from referee.vision.view import View


class BareTable:
    """`to_image` maps the table to an `image` of that size, in which black is not known yet.

    Spots are a row of points on the table.
    """

    def __init__(self, size: Sequence[int], to_image: Array) -> None:
        self.image, self._size, self._to_image = np.zeros((size[1], size[0], 3), np.uint8), size, to_image
        self._usual_colour = np.zeros(3, np.uint8)

    def logs(self, spots: Points) -> Array:
        """Where it has not been seen, it is as the others are."""
        bare = self._at(spots)
        is_known = bare.any(axis=1)
        bare[~is_known] = median(bare[is_known]) if is_known.any() else self._usual_colour
        return as_logs(bare)

    def colours(self, spots: Points) -> Array:
        """The logarithms of a few from round there, which serve where a pattern is unknown or out of line."""
        bare = self._at(spots)
        return palette(as_logs(bare[bare.any(axis=1)])) if bare.any() else as_logs(self._usual_colour[None])

    def unlike(self, logs: Array, spots: Points) -> Array:
        """How those colours differ from the table's: without end, where it is not known."""
        bare = self._at(spots)
        return np.where(bare[:, :1] > 0, logs - as_logs(bare), np.inf)

    def shows_in(self, frame: SteadyFrame, spots: Points) -> bool:
        return bool(is_alike(self.unlike(frame.logs(spots)[0], spots)).all())

    def learn(self, views: Sequence[View], frame: SteadyFrame, began_at: float) -> None:
        """From what the network calls table, and lies still, or has since the frames `began_at`.

        It can overlook an arm, so a place that is known, or has its own colour as a tray does, takes longer.
        """
        is_new = ~cv2.resize(self.image, frame.changed_at.shape[::-1]).any(axis=2)
        settled = frame.time - SETTLED
        has_rested = frame.changed_at <= max(settled - LONGEST_REST, began_at)
        is_quiet = self._in_pixels(has_rested | (is_new & (frame.changed_at <= settled)))
        is_fixed = self._in_pixels(has_rested & (settled >= began_at))
        to_table = np.linalg.inv(self._to_image)
        for view in views:
            to_view = np.linalg.inv(view.to_picture) @ frame.to_picture @ to_table
            is_clear = cv2.inRange(view.maps, np.zeros(4), np.array([limits.unsure] * UNLIKE_TABLE + [1]))
            is_usual = cv2.blur(view.maps[..., UNLIKE_TABLE], (5, 5)) < limits.sure
            flags, is_clear = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP, cv2.erode(is_clear, NEIGHBOURS)
            is_clear, is_table = (
                cv2.warpAffine(each, to_view[:2], self._size, flags=flags)
                for each in (is_clear, is_clear * is_usual)
            )
            if (mask := (is_table & is_quiet) | (is_clear & is_fixed)).any():
                part, seen = self._seen(frame, mask)
                self.image[part] = cv2.copyTo(seen, mask[part], self.image[part].copy())
                self._usual_colour = np.array(cv2.mean(seen, mask[part])[:3], np.uint8)

    def unlearn(self, outline: Sequence[Points], frame: SteadyFrame) -> None:
        """What has a figure's own colour, under that figure, was a piece that the network took for table."""
        rings = [project(self._to_image @ frame.to_table, ring).round().astype(np.int32) for ring in outline]
        if (mask := cv2.fillPoly(np.zeros(self.image.shape[:2], np.uint8), rings, (1,))).any():
            part, seen = self._seen(frame, mask)
            self.image[part][
                is_alike(as_logs(seen) - as_logs(self.image[part]), leeway=2) & (mask[part] > 0)
            ] = 0

    def _seen(self, frame: SteadyFrame, mask: Array) -> tuple[tuple[slice, slice], Array]:
        """The box round the mask, and what that frame shows in it."""
        x, y, width, height = cv2.boundingRect(mask)
        to_table = np.linalg.inv(self._to_image) @ np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])
        seen = warped(frame.image, frame.to_image @ to_table, (width, height))
        gains = cv2.resize(frame.gains, (1, len(mask)))[y : y + height].repeat(width, axis=1)
        return np.s_[y : y + height, x : x + width], np.maximum(cv2.multiply(seen, gains, dtype=cv2.CV_8U), 1)

    def _in_pixels(self, cells: Array) -> Array:
        return cv2.resize(cv2.erode(cells.view(np.uint8), NEIGHBOURS), self._size)

    def _at(self, spots: Points) -> Array:
        pixels = cv2.transform(spots, self._to_image[:2])
        return cv2.remap(self.image, pixels, None, cv2.INTER_NEAREST)[0]  # type: ignore[call-overload]
