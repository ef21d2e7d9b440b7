"""Look at a picture, or a region of it, and say what lies there."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
import shapely

from referee.arrays import Image, Region
from referee.errors import PictureError
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import tilt_at, unit_at, unslant_at
from referee.vision.cells import EDGE_TESTS
from referee.vision.completion import with_whole_set
from referee.vision.scene import Part, Scene, SetProfile
from referee.vision.search import search
from referee.vision.steps import Steps, run_through
from referee.vision.view import View

_SURVEY_PIXELS = 260_000
_MOST_PIXELS = 1_300_000
_CLOSE_UNIT = 42  # pixels to a unit on a second, closer look
_CLOSEST_UNIT = 52
_NEARLY_WHOLE = (5, 6)  # pieces
_GOOD_UNIT = 24  # enough to trust a first look
_GLANCE_UNIT = 28
_GLANCE_TESTS = 2
_STEEP = 35  # degrees of tilt past which pieces lose their shapes


def checked_region(image: Image, region: Sequence[int] | None) -> Region:
    height, width = image.shape[:2]
    if region is None:
        return Region(0, 0, width, height)
    if len(region) != 4:
        raise PictureError("A region is four numbers of pixels: x, y, width and height.")
    box = Region(*map(int, region))
    if min(box[:2]) < 0 or min(box[2:]) < 1 or box.x + box.width > width or box.y + box.height > height:
        raise PictureError(
            f"The region {','.join(map(str, box))} is not within the {width}x{height} picture. "
            "Give x, y, width and height in pixels, from the top left corner."
        )
    return box


def _as_colour(image: Image) -> Image:
    channels = image.shape[2:] if isinstance(image, np.ndarray) and image.ndim > 1 and image.size else None
    if channels not in ((), (1,), (3,), (4,)) or image.dtype not in (np.uint8, np.uint16):
        raise PictureError("That is not a picture. Pass an 8-bit or 16-bit grey, BGR or BGRA array.")
    if image.dtype == np.uint16:
        image = (image >> 8).astype(np.uint8)
    if channels == (3,):
        return image
    return cv2.cvtColor(image, cv2.COLOR_BGRA2BGR if channels == (4,) else cv2.COLOR_GRAY2BGR)


def _view(image: Image, region: Region, scale: float, most_pixels: int = _MOST_PIXELS) -> View:
    return View(image, region, min(scale, math.sqrt(most_pixels / (region.width * region.height))))


def _known_view(image: Image, region: Region, known: SetProfile, unit: float) -> View:
    middle = np.array([region.x + region.width / 2, region.y + region.height / 2])
    view = _view(image, region, min(1.5, unit / unit_at(known.to_image, middle)))
    if tilt_at(known.to_image, middle) > _STEEP:
        view.stretch(unslant_at(known.to_image, middle))
    return view


def _unit_of(scene: Scene) -> float | None:
    """Pixels to a unit, as far as a first look can tell."""
    if scene.sets and len(scene.sets[0].pieces) > 3:
        return unit_at(scene.sets[0].profile.to_image, scene.pieces[0].corners[0])
    areas = [blob.shape.area for blob in scene.blobs] + [sum(piece.shape.area for piece in scene.pieces)]
    return math.sqrt(max(areas) / SET_AREA) or None


def _around(parts: Sequence[Part], unit: float, within: Region) -> Region:
    x, y, width, height = within
    bounds = shapely.total_bounds([part.shape for part in parts]) + 4 * unit * np.array([-1, -1, 1, 1])
    left, top, right, bottom = bounds.clip((x, y, x, y), (x + width, y + height) * 2).astype(int).tolist()
    return Region(left, top, max(1, right - left), max(1, bottom - top))


def _closer_view(image: Image, scene: Scene, unit: float) -> View:
    return _view(
        image, _around([*scene.pieces, *scene.blobs], unit, scene.region), min(2.0, _CLOSE_UNIT / unit)
    )


def _mended(image: Image, scene: Scene) -> Steps[Scene]:
    """Look again at each set that is nearly whole, on its own and knowing its size."""
    for seen in [seen for seen in scene.sets if len(seen.pieces) in _NEARLY_WHOLE]:
        unit = math.sqrt(seen.whole_area / SET_AREA)
        known = replace(seen.profile, colours=())
        view = _known_view(image, _around(seen.pieces, unit, scene.region), known, _CLOSEST_UNIT)
        place = shapely.union_all([piece.shape for piece in seen.pieces])
        others = shapely.union_all([p.shape for each in scene.sets if each.is_complete for p in each.pieces])
        for again in (yield from search(view, EDGE_TESTS, known)).sets:
            shared = sum(place.contains(piece.shape.centroid) for piece in again.pieces)
            is_borrowed = any(others.contains(piece.shape.centroid) for piece in again.pieces)
            if again.is_complete and shared >= len(seen.pieces) and not is_borrowed:
                scene = with_whole_set(scene, again)
    return scene


def _worth(scene: Scene) -> int:
    return sum(len(seen.pieces) ** 2 for seen in scene.sets if len(seen.pieces) > 4)


def _from_nothing(image: Image, region: Region) -> Steps[Scene]:
    survey = _view(image, region, 1.0, _SURVEY_PIXELS)
    scene = yield from search(survey, EDGE_TESTS, None)
    unit = _unit_of(scene)
    is_whole = bool(scene.sets) and all(seen.is_complete for seen in scene.sets)
    if unit and is_whole and unit * survey.scale >= _GOOD_UNIT:
        return scene
    closer = _closer_view(image, scene, unit) if unit else _view(image, region, 1.0)
    if abs(math.log(closer.scale / survey.scale)) < 0.1:
        return scene
    second = replace((yield from search(closer, EDGE_TESTS, None)), region=region)
    return second if _worth(second) >= _worth(scene) and (second.sets or second.blobs) else scene


def full_look(image: Image, region: Region, known: SetProfile | None) -> Steps[Scene]:
    if known is None:
        return (yield from _mended(image, (yield from _from_nothing(image, region))))
    return (yield from search(_known_view(image, region, known, _CLOSE_UNIT), EDGE_TESTS, known))


def observe(image: Image, region: Sequence[int] | None = None, known: SetProfile | None = None) -> Scene:
    """Find the pieces in a BGR picture, or in the `region` x, y, width, height of it.

    Nothing need be known beforehand. A `known` set, from an earlier verdict's profile, leaves out
    anything of another size, such as a printed card.
    """
    image = _as_colour(image)
    return run_through(full_look(image, checked_region(image, region), known))


def glance(image: Image, region: Region, known: SetProfile | None) -> Steps[Scene]:
    """A quick look, for a table on which hands are moving. It may miss what `observe` would find."""
    view = (
        _known_view(image, region, known, _GLANCE_UNIT)
        if known
        else _view(image, region, 1.0, _SURVEY_PIXELS)
    )
    return search(view, EDGE_TESTS[:_GLANCE_TESTS], known)
