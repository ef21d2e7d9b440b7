"""Look at a picture, or a region of it, and say what lies there: a survey first, then each build closely."""

from collections.abc import Sequence

import cv2
import numpy as np
import shapely

from referee.arrays import Array, Image, Region
from referee.errors import PictureError
from referee.geometry.camera import usual_focal_length
from referee.geometry.pieces import FULL_SET
from referee.geometry.plane import pixels_a_unit, unit_at
from referee.vision.close_ups import CloseUp, choose_close_ups
from referee.vision.limits import limits
from referee.vision.normalise import SetColours
from referee.vision.reading import read_views
from referee.vision.scene import Scene, SetProfile
from referee.vision.segmentation import TOP
from referee.vision.steps import Steps, run_through
from referee.vision.view import View, take_view, with_second_opinion

_FINE_SCALE = 0.45  # at which the smallest pieces that can be judged are still found
_MOST_DOUBTS = 4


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


def _survey(
    image: Image, before: Scene, colours: SetColours, scales: Array, most_pixels: int
) -> Steps[Scene]:
    """A known set is always surveyed at one size, so it has weights of its own."""
    network = "glance" if before.known else "segmentation"
    view = yield from take_view(image, before.region, scales, most_pixels, colours, network=network)
    return (yield from read_views([view], [shapely.box(*before.region.bounds)], before))


def _area(survey: Scene) -> float:
    """Of its blobs, without those that only a colour speaks for: a mug has one too."""
    view = survey.views[0]
    likely = np.count_nonzero(view.maps[..., TOP] > limits.worth_a_look) / view.scales.prod()
    return min(float(likely), sum(blob.shape.area for blob in survey.blobs))


def _in_sets(scene: Scene) -> int:
    return sum(len(seen.pieces) for seen in scene.sets if len(seen.pieces) > 3)


def _is_close_up(survey: Scene) -> bool:
    """Whether even a coarse view shows its pieces large enough."""
    if not (survey.sets and len(survey.sets[0].pieces) > 4):
        return False
    unit = unit_at(survey.sets[0].profile.to_image, survey.pieces[0].corners[0])
    return unit * survey.views[0].scales[0] > limits.glance_unit


def _colours_of(known: SetProfile | None) -> SetColours:
    return SetColours(known.colours if known else ())


def glance(
    image: Image, region: Region, known: SetProfile | None, colours: SetColours | None = None
) -> Steps[Scene]:
    """A survey of the whole region: quick and coarse. It says where to look, and wins no game."""
    coarse, fine = limits.survey_pixels
    before = Scene(region, known=known, focal_length=usual_focal_length(image.shape))
    colours = colours or _colours_of(known)
    if known:
        units = pixels_a_unit(known.to_image, np.array(region.centre))
        scales = limits.glance_unit / np.sqrt(units * units.max())  # Half of the foreshortening stays.
        return (yield from _survey(image, before, colours, scales, fine))
    survey = yield from _survey(image, before, colours, np.full(2, 1.5), coarse)
    if _is_close_up(survey):
        return survey
    scale = _FINE_SCALE if survey.blobs else 1.0
    if region.width * region.height * scale**2 < coarse:
        return survey
    finer = yield from _survey(image, before, colours, np.full(2, scale), fine)
    # The network loses pieces that are too large, as well as those that are too small.
    coarse_blobs = shapely.union_all([blob.shape for blob in survey.blobs])
    kept = sum(blob.shape.intersection(coarse_blobs).area for blob in finer.blobs)  # if only by their colour
    is_more = _area(survey) > max(1.25 * max(kept, _area(finer)), 0.02 * region.width * region.height)
    return survey if is_more and 2 * len(survey.pieces) >= _in_sets(finer) else finer


def _is_settled(view: View, close_up: CloseUp, scene: Scene) -> bool:
    """Whether the view shows a whole set and nothing doubtful, or only some lesser clutter."""
    counts = [len(seen.pieces) for seen in scene.sets if close_up.subject.intersects(seen.pieces[0].shape)]
    if len(FULL_SET) in counts:
        return view.unsure_pixels < limits.unsure_area * limits.close_unit**2
    return not scene.known and view is not scene.views[0] and max(counts, default=0) < 3


def _is_half_hidden(close_up: CloseUp, scene: Scene) -> bool:
    """Whether a hand covers so much of a known set that no second opinion could find a figure."""
    is_handled = shapely.dwithin(scene.hands, close_up.subject, close_up.units.mean() / 2).any()
    return bool(is_handled) and scene.shows_little_of(scene.known)


def _close_view(image: Image, close_up: CloseUp, colours: SetColours) -> Steps[View]:
    return take_view(image, close_up.region, close_up.scales, limits.close_pixels, colours, close_up.inner)


def _close_look(image: Image, scene: Scene, colours: SetColours) -> Steps[Scene]:
    close_ups, views = list[CloseUp](), list[View]()
    for _ in range(2):
        yield 0.06 * len(scene.blobs)
        better = choose_close_ups(scene, Region(0, 0, *image.shape[1::-1]))
        kept = [next(filter(close_up.is_met_by, views), None) for close_up in better]
        if all(kept):
            break
        close_ups, views = better, []
        for close_up, view in zip(close_ups, kept, strict=True):
            views.append(view or (yield from _close_view(image, close_up, colours)))
        scene = yield from read_views(views, [close_up.subject for close_up in close_ups], scene)
    for index, close_up in enumerate(close_ups[:_MOST_DOUBTS]):
        if not (_is_settled(views[index], close_up, scene) or _is_half_hidden(close_up, scene)):
            views[index] = yield from with_second_opinion(views[index], image, colours, close_up.inner)
    if close_ups and tuple(views) != scene.views:
        scene = yield from read_views(views, [close_up.subject for close_up in close_ups], scene)
    return scene


def full_look(
    image: Image, region: Region, known: SetProfile | None, survey: Scene | None = None
) -> Steps[Scene]:
    """`survey` is an earlier look that says where the pieces are, or were a moment ago."""
    colours = _colours_of(known)
    scene = yield from _close_look(image, survey or (yield from glance(image, region, known)), colours)
    if colours.colours and not scene.hands and scene.shows_little_of(known):
        # The network can take a flush figure with no sharp corner for clutter.
        colours = colours.as_a_last_resort()
        again = yield from _close_look(image, (yield from glance(image, region, known, colours)), colours)
        return scene if again.shows_little_of(known) else again
    return scene


def observe(image: Image, region: Sequence[int] | None = None, known: SetProfile | None = None) -> Scene:
    """Find the pieces in a BGR picture, or in the `region` x, y, width, height of it.

    Nothing need be known beforehand. A `known` set, from an earlier verdict's profile, leaves out
    anything of another size, such as a printed card.
    """
    image = _as_colour(image)
    return run_through(full_look(image, checked_region(image, region), known))
