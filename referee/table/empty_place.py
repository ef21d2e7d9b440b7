"""Is a piece really there? The floor of a tray, or a shadow, can fill the gap in a figure."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from referee.geometry.alignment import widest_patch
from referee.geometry.figure import opened
from referee.geometry.plane import project, project_area
from referee.judging.outline_checks import gap_check
from referee.judging.verdict import Tolerance, Verdict
from referee.table.finding import patch_at
from referee.table.tracking.patch import Patch
from referee.table.tracking.steady_frame import SteadyFrame
from referee.vision.colours import is_same_thing
from referee.vision.limits import limits
from referee.vision.scene import Scene


class EmptyPlaces:
    """A place is empty if it looks as it did at a race's `opening`, and when the whole set lay elsewhere."""

    def __init__(self, opening: SteadyFrame, tolerance: Tolerance) -> None:
        self._opening, self._tolerance = opening, tolerance
        self._whole_set: tuple[SteadyFrame, shapely.Geometry] | None = None

    def amended(self, verdict: Verdict, scene: Scene, frame: SteadyFrame) -> Verdict:
        """Give it every look, in turn."""
        if any(seen.is_complete and all(map(scene.shows_edges_of, seen.pieces)) for seen in scene.sets):
            self._whole_set = frame, shapely.union_all([piece.shape for piece in scene.pieces])
        for width, place in _unfitted_places(verdict, scene) if verdict.accepted else ():
            check = gap_check(width, place, self._tolerance)
            if check.margin < 0 and self._is_empty(patch_at(place, verdict, frame)):
                return replace(verdict, gap=width, hole=place).failing(check)
        return verdict

    def _is_empty(self, patch: Patch) -> bool:
        if self._whole_set is None:
            return False
        frame, pieces = self._whole_set
        if shapely.contains_xy(pieces, patch.seen_in(frame).pixels).any():
            return False
        earlier = np.array([patch.seen_in(each).logs for each in (self._opening, frame)])
        return bool(is_same_thing(earlier - patch.logs).all())


def _unfitted_places(verdict: Verdict, scene: Scene) -> Iterator[tuple[float, tuple[float, float]]]:
    """The width of each part of the figure that no piece was fitted to, and the pixel at its middle."""
    rest = verdict.silhouette.difference(shapely.union_all([piece.shape for piece in scene.pieces]))
    for part in opened(project_area(np.linalg.inv(verdict.plane), rest), limits.extra_width):
        widest = widest_patch(part)
        yield widest.width, tuple(project(verdict.plane, np.array(widest.centre)))
