"""Make a card from a file: a drawing, a picture of a silhouette, or a photo of real pieces."""

import time
from dataclasses import replace
from pathlib import Path

import shapely

from referee.arrays import Image
from referee.cards.card import Card
from referee.cards.difficulty import measured_difficulty
from referee.cards.drawn_pieces import drawn_figure
from referee.cards.reading import best_reading, read_silhouette
from referee.cards.svg import MAX_NAME, deck_of, naming_faults, one_line, read_card_document, title_of
from referee.cards.svg_picture import painted
from referee.cards.svg_shapes import DrawnShape, drawn_shapes
from referee.errors import CardError
from referee.geometry.alignment import widest_patch
from referee.geometry.figure import Figure, polygons, worst_overlap
from referee.geometry.pieces import FULL_SET
from referee.geometry.solver.tidy import tidied
from referee.sources.pictures import file_size, read_picture
from referee.vision.observe import observe
from referee.vision.scene import Scene

SECONDS = 8.0  # to search, which leaves time to start and to load a large photo within ten
_STACKED_WIDTH = 0.26  # units
_TOUCHING = 0.12  # half the gap, in units, that a hand leaves between neighbours
_MOST_GROUPS = 4
_NO_TANGRAM = "it shows no figure that the seven pieces can make."


def import_card(path: Path, seconds: float = SECONDS) -> Card:
    """A card named after the file, with exact pieces and a measured difficulty."""
    deadline = time.monotonic() + seconds
    with naming_faults(path):
        if _is_drawing(path):
            root = read_card_document(path)
            card = Card(
                path.stem, title_of(root, path), _from_drawing(drawn_shapes(root), seconds), deck_of(root)
            )
        else:
            name = one_line(path.stem.replace("_", " "))[:MAX_NAME]
            card = Card(path.stem, name, _from_picture(read_picture(path), deadline))
    return replace(card, difficulty=measured_difficulty(card))


def _is_drawing(path: Path) -> bool:
    """Told by its content, since downloads often have the wrong ending."""
    file_size(path)
    with path.open("rb") as file:
        start = file.read(256)
    if start.startswith(b"%PDF"):
        raise CardError("it is a PDF. Take a screenshot of the one figure, and import that.")
    return start.startswith(b"\x1f\x8b") or start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def _from_drawing(shapes: list[DrawnShape], seconds: float) -> Figure:
    if not shapes:
        raise CardError("it holds no polygons or closed paths. If it wraps a picture, import that picture.")
    try:
        return tidied(drawn_figure(shapes), reach=0.06, degrees=2)
    except CardError as fault:
        if reading := read_silhouette(painted(shapes), seconds):
            return reading.figure
        if sum(len(shape.loops) for shape in shapes) == len(FULL_SET):
            raise
        raise CardError(f"{_NO_TANGRAM} Draw each piece once, or their whole silhouette.") from fault


def _from_picture(image: Image, deadline: float) -> Figure:
    scene = observe(image)
    figure = _as_laid(scene)
    if figure is None:
        # Flush pieces of one colour on a busy table are found by the referee's eye, and not by their ink.
        reading = read_silhouette(image, 0.8 * (deadline - time.monotonic())) or best_reading(
            [blob.shape for blob in scene.blobs], deadline
        )
        if reading is None:
            raise CardError(f"{_NO_TANGRAM} Crop it to one whole figure on a plain ground, seen from above.")
        figure = reading.figure
    groups = polygons(shapely.union_all(shapely.buffer([pose.polygon for pose in figure], _TOUCHING)))
    if len(groups) > _MOST_GROUPS:
        raise CardError("its pieces lie loose. Push them together into one figure.")
    return figure


def _as_laid(scene: Scene) -> Figure | None:
    """The figure, if all seven pieces can be told apart."""
    whole_sets = [seen for seen in scene.sets if seen.is_complete]
    if len(whole_sets) > 1:
        raise CardError(f"it shows {len(whole_sets)} sets of pieces. Crop it to one figure.")
    if not whole_sets:
        return None
    poses = [piece.pose for piece in whole_sets[0].pieces]
    _, first, second = worst_overlap(poses)
    if widest_patch(first.polygon.intersection(second.polygon)).width > _STACKED_WIDTH:
        raise CardError(f"the {first.kind.label} and the {second.kind.label} overlap. Lay every piece flat.")
    return tidied(poses, reach=1.5 * _TOUCHING, degrees=5)
