"""Make a card from a file: a drawing, a picture of a silhouette, or a photo of real pieces."""

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import shapely

from referee.arrays import Image
from referee.card_reading.reading import Reading, best_reading, read_silhouette
from referee.card_reading.svg_picture import painted
from referee.card_reading.tracing import traced_shapes
from referee.cards.card import Card
from referee.cards.difficulty import measured_difficulty
from referee.cards.drawn_pieces import BY_EYE, drawn_figure
from referee.cards.svg import MAX_NAME, deck_of, naming_faults, one_line, read_card_document, title_of
from referee.cards.svg_shapes import DrawnShape, drawn_shapes
from referee.errors import CardError
from referee.geometry.alignment import widest_patch
from referee.geometry.figure import polygons, worst_overlap
from referee.geometry.pieces import FULL_SET
from referee.geometry.solver.tidy import tidied
from referee.judging.wording import overlapping
from referee.language import later, sentences, tr
from referee.sources.pictures import NotAPictureError, read_picture
from referee.vision.limits import limits
from referee.vision.observe import observe
from referee.vision.scene import Scene

SECONDS = 7.0  # to search, which leaves time to start and to load a large photo within ten
_TOUCHING = 0.12  # half the gap, in units, that a hand leaves between neighbours
_MOST_GROUPS = 4
_ROUGH = 0.12  # units
_OTHER_FILE = later(
    "It is not a picture either. Save it again or, for a PDF, import a screenshot of one figure."
)


class Imported(NamedTuple):
    """The card `is_rough` if its pieces differ visibly from the silhouette that was drawn."""

    card: Card
    is_rough: bool


def import_card(path: Path) -> Imported:
    """A card named after the file, with exact pieces and a measured difficulty."""
    deadline = time.monotonic() + SECONDS
    with naming_faults(path):
        try:  # The content decides, since downloads often have the wrong ending.
            image = read_picture(path)
        except NotAPictureError:
            root = read_card_document(path, cure=_OTHER_FILE)
            name, deck = title_of(root, path), deck_of(root)
            reading = _from_drawing(drawn_shapes(root), deadline)
        else:
            name, deck = one_line(path.stem.replace("_", " "))[:MAX_NAME], None
            reading = _from_picture(image, deadline)
    return _measured(Card(path.stem, name or tr("Card"), reading.figure, deck), reading)


def photographed_card(image: Image, name: str) -> Imported:
    """From one player's part of the camera's picture, set square to the page."""
    try:
        reading = _from_picture(image, time.monotonic() + SECONDS)
    except CardError as error:
        cure = tr("Lay all seven pieces flat and touching, take your hands away, and try again.")
        raise CardError(cure) from error
    askew = (reading.figure[0].angle + 22.5) % 45 - 22.5
    return _measured(Card("", name, reading.figure).turned(-askew), reading)


def _measured(card: Card, reading: Reading) -> Imported:
    return Imported(replace(card, difficulty=measured_difficulty(card)), reading.misfit > _ROUGH)


def _no_tangram(cure: str, deadline: float) -> CardError:
    is_late = time.monotonic() > deadline
    late = tr("The search ran out of time: if the computer was busy, try again.") if is_late else ""
    return CardError(sentences(tr("it shows no figure that the seven pieces can make."), cure, late))


def _from_drawing(shapes: list[DrawnShape], deadline: float) -> Reading:
    if not shapes:
        raise CardError(
            tr("it holds no polygons or closed paths. If it wraps a picture, import that picture.")
        )
    with suppress(CardError):
        return Reading(tidied(drawn_figure(shapes), reach=0.06, degrees=2), 0.0)
    try:
        return Reading(tidied(drawn_figure(shapes, BY_EYE), reach=0.15, degrees=3), BY_EYE)
    except CardError as fault:
        if reading := best_reading(traced_shapes(painted(shapes)), deadline):
            return reading
        if sum(len(shape.loops) for shape in shapes) == len(FULL_SET):
            raise
        raise _no_tangram(tr("Draw each piece once, or their whole silhouette."), deadline) from fault


def _from_picture(image: Image, deadline: float) -> Reading:
    scene = observe(image)
    things = [blob.shape for blob in scene.blobs]
    reading = _as_laid(scene) or read_silhouette(image, deadline - time.monotonic(), things)
    if reading is None:
        raise _no_tangram(tr("Crop it to one whole figure on a plain ground, seen from above."), deadline)
    groups = polygons(shapely.union_all(shapely.buffer([pose.polygon for pose in reading.figure], _TOUCHING)))
    if len(groups) > _MOST_GROUPS:
        raise CardError(tr("its pieces lie loose. Push them together into one figure."))
    return reading


def _as_laid(scene: Scene) -> Reading | None:
    """The figure, if all seven pieces can be told apart."""
    whole_sets = [seen for seen in scene.sets if seen.is_complete]
    if len(whole_sets) > 1:
        raise CardError(tr("it shows {count} sets of pieces. Crop it to one figure.", count=len(whole_sets)))
    if not whole_sets:
        return None
    poses = [piece.pose for piece in whole_sets[0].pieces]
    _, first, second = worst_overlap(poses)
    if widest_patch(first.polygon.intersection(second.polygon)).width > limits.overlap_width:
        raise CardError(str(overlapping(first.kind, second.kind)))
    return Reading(tidied(poses, reach=1.5 * _TOUCHING, degrees=5), 0.0)
