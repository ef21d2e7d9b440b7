"""Watch a table for the printed card that the roller lays down or holds up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Image, Points
from referee.cards.card import Card
from referee.cards.library import all_cards
from referee.cards.paper import Paper, find_papers, guess_papers, overlap
from referee.cards.perspective import in_units, warped
from referee.cards.printed import is_same_figure, solved_card, traced_card
from referee.cards.reading import shapes_on, whole_figures
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import unit_at
from referee.geometry.solver.straighten import edge_runs, straightened
from referee.judging.reports import Seat
from referee.sources.frame import Frame

_STEADY = 0.25  # seconds in view before a card is read
_RETRY = 0.5  # seconds before a second reading, doubled for each one after
_LOST = 0.5
_TAKEN_AWAY = 3.0  # A played card that is out of sight for less was only under an arm.
_SOLVING = 2.0
_MAT_WIDTH = 3.5  # units: paper that a player could build on
# Real pieces make tangram figures at full size and, some of them together, down to half size.
_REAL_SIZES = (0.43, 1.25)
_PLAIN_EDGES = 7  # One or two loose pieces make a plain figure at any size.


@dataclass(frozen=True, eq=False)
class SpottedCard:
    """`corners` are the paper's, in pixels. `earlier` holds the cards that were spotted before it."""

    card: Card
    corners: Points
    revealed_at: float
    solved: bool
    earlier: tuple[Card, ...] = ()


@dataclass(eq=False)
class _Track:
    """One piece of paper, followed from frame to frame."""

    paper: Paper
    thumbnail: Array
    since: float
    seen_at: float
    read_at: float
    readings: int = 0
    is_played: bool = False
    traced: Card | None = None

    def shows(self, paper: Paper, thumbnail: Array) -> bool:
        likeness = max(np.vdot(np.rot90(thumbnail, turns), self.thumbnail) for turns in range(4))
        return overlap(paper.polygon, self.paper.polygon) > 0.5 and bool(likeness > 0.9)


class CardSpotter:
    """Make one for each card that is wanted. Cards up to `last` are ignored while they stay on the table."""

    def __init__(self, seats: Sequence[Seat], last: SpottedCard | None = None) -> None:
        self._seats, self._last = seats, last
        self._played = (*last.earlier, last.card) if last else ()
        self._tracks: list[_Track] = []
        self._started = math.inf

    def step(self, frame: Frame) -> SpottedCard | None:
        """At most one paper is read in each frame."""
        self._started = min(self._started, frame.time)
        self._follow(frame)
        due = [t for t in self._tracks if t.seen_at == frame.time >= t.read_at and not t.is_played]
        if not due:
            return None
        track = min(due, key=lambda track: (track.readings, track.paper.is_guessed, -track.since))
        track.read_at = frame.time + _RETRY * 2**track.readings
        track.readings += 1
        card = self._read(track, frame.image)
        track.is_played = card is not None
        if card is None or self._was_left_lying(track, card):
            return None
        return SpottedCard(card, track.paper.corners, track.since, bool(card.pieces), self._played)

    def _follow(self, frame: Frame) -> None:
        papers = find_papers(frame.image)
        for guess in guess_papers(frame.image):
            if not any(paper.polygon.contains(guess.polygon.centroid) for paper in papers):
                papers.append(guess)
        # A slow reading leaves a gap in the frames, in which nothing can have been missed.
        latest = max((track.seen_at for track in self._tracks), default=frame.time)
        for paper in papers:
            thumbnail = paper.thumbnail(frame.image)
            if track := next((track for track in self._tracks if track.shows(paper, thumbnail)), None):
                track.paper, track.seen_at = paper, frame.time
            else:
                self._tracks.append(_Track(paper, thumbnail, frame.time, frame.time, frame.time + _STEADY))
        now = latest if papers else frame.time
        self._tracks = [t for t in self._tracks if now - t.seen_at <= (_TAKEN_AWAY if t.is_played else _LOST)]

    def _read(self, track: _Track, image: Image) -> Card | None:
        shapes = whole_figures(shapes_on(track.paper, image))
        is_doubtful = track.paper.is_guessed or any(_is_mat(track.paper, seat) for seat in self._seats)
        if is_doubtful and any(self._could_be_pieces(shape, track.paper, image) for shape in shapes):
            return None
        if card := solved_card(shapes, all_cards() if shapes else (), _SOLVING):
            return card
        # One blurred frame must not set the figure for a whole round, so two tracings have to agree.
        before, track.traced = track.traced, None if is_doubtful else traced_card(shapes)
        agrees = before and track.traced and is_same_figure(before.outline, track.traced.outline)
        return track.traced if agrees else None

    def _could_be_pieces(self, shape: BaseGeometry, paper: Paper, image: Image) -> bool:
        seen = warped(shape, np.linalg.inv(paper.flattening(image)[0]))
        is_plain = (np.abs(edge_runs(straightened(in_units(shape), 0.05))) > 0.3).sum() <= _PLAIN_EDGES
        for seat in self._seats:
            if seat.known is None:
                if _area_of(seat).intersects(seen):
                    return True
                continue
            size = math.sqrt(seen.area / SET_AREA) / unit_at(seat.known.to_image, paper.corners.mean(axis=0))
            if size < _REAL_SIZES[1] and (is_plain or size > _REAL_SIZES[0]):
                return True
        return False

    def _was_left_lying(self, track: _Track, card: Card) -> bool:
        was_there = track.since - self._started < _LOST or (
            self._last is not None
            and track.since - self._started < _TAKEN_AWAY
            and track.paper.polygon.intersects(shapely.Polygon(self._last.corners))
        )
        return was_there and any(is_same_figure(card.outline, old.outline, 0.25) for old in self._played)


def _area_of(seat: Seat) -> shapely.Polygon:
    x, y, width, height = seat.region
    return shapely.box(x, y, x + width, y + height)


def _is_mat(paper: Paper, seat: Seat) -> bool:
    area = _area_of(seat)
    if paper.polygon.intersection(area).area < 0.7 * min(paper.polygon.area, area.area):
        return False
    if seat.known is None:
        return paper.polygon.area > 0.2 * area.area
    shortest = np.linalg.norm(paper.corners - np.roll(paper.corners, 1, axis=0), axis=1).min()
    return bool(shortest > _MAT_WIDTH * unit_at(seat.known.to_image, paper.corners.mean(axis=0)))
