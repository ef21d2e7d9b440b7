"""Card files: an SVG of seven polygons."""

import html
import logging
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np

from referee.cards.card import Card, Deck
from referee.cards.drawn_pieces import drawn_figure
from referee.cards.svg_document import read_document
from referee.cards.svg_shapes import drawn_shapes
from referee.errors import CardError
from referee.geometry.figure import at_origin
from referee.language import Text, later, tr

FORMAT = 1
MAX_NAME = 80
_UNIT = 100
_MARGIN = 10

_SAVE_AGAIN = later("Save it again, or use 'cards import' for a picture.")


def read_svg(path: str | Path) -> Card:
    """The card in a file. Its id is the file's name, and its name the drawing's title."""
    path = Path(path)
    with naming_faults(path):
        root = read_card_document(path)
        figure = drawn_figure(drawn_shapes(root))
    return Card(path.stem, title_of(root, path), figure, deck_of(root), _difficulty(root))


@contextmanager
def naming_faults(path: Path) -> Iterator[None]:
    """Put the file's name before any complaint about its content."""
    try:
        yield
    except CardError as error:
        raise CardError(
            tr("Cannot use {path} as a card: {error}", path=one_line(str(path)), error=error)
        ) from error


def read_card_document(path: Path, cure: Text = _SAVE_AGAIN) -> Element:
    root = read_document(path, cure)
    if root.get("data-tangram-card", str(FORMAT)).strip() != str(FORMAT):
        raise CardError(tr("a newer version of the program wrote it. Update tangram-referee."))
    return root


def one_line(text: str) -> str:
    """Without line breaks, and without the characters that neither a terminal nor XML should be given."""
    kept = (
        " " if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff" else letter
        for letter in text[:2000]
    )
    return " ".join("".join(kept).split())


def title_of(root: Element, path: Path) -> str:
    """A card is too good to refuse for a long name."""
    title = one_line(root.findtext("title", "")) or one_line(path.stem)
    if len(title) <= MAX_NAME:
        return title
    logging.getLogger(__name__).warning(
        "The title of %s is cut short: a card's name has at most %d characters.",
        one_line(path.name),
        MAX_NAME,
    )
    return f"{title[: MAX_NAME - 1]}…"


def deck_of(root: Element) -> Deck | None:
    return next((deck for deck in Deck if deck == root.get("data-deck", "").lower()), None)


def _difficulty(root: Element) -> float | None:
    try:
        value = float(root.get("data-difficulty", ""))
    except ValueError:
        return None
    return value if 0 <= value <= 1 else None


def svg_text(card: Card) -> str:
    """Seven black polygons, flush with one another, so that a viewer shows the silhouette."""
    if not card.pieces:
        raise CardError(tr("{name} is only an outline, so it has no pieces to save.", name=card.name))
    pieces = [(pose.kind, pose.corners * _UNIT + _MARGIN) for pose in at_origin(card.pieces)]
    width, height = np.concatenate([corners for _, corners in pieces]).max(axis=0) + _MARGIN
    facts = f' data-deck="{card.deck}"' if card.deck else ""
    facts += "" if card.difficulty is None else f' data-difficulty="{card.difficulty:g}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.2f} {height:.2f}"'
        f' data-tangram-card="{FORMAT}"{facts}>',
        f"  <title>{html.escape(one_line(card.name))}</title>",
    ]
    for kind, corners in pieces:
        points = " ".join(f"{x:.5f},{y:.5f}" for x, y in corners)
        lines.append(f'  <polygon points="{points}" class="{kind}"/>')
    return "\n".join([*lines, "</svg>", ""])
