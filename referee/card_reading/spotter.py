"""Watch a table for the printed card that the roller lays down or holds up."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from referee.arrays import Array, Image, Points
from referee.card_reading.lookalikes import could_be_pieces
from referee.card_reading.paper import Paper, find_papers, guess_papers, overlap
from referee.card_reading.perspective import in_units
from referee.card_reading.printed import has_diagonals, is_same_figure, solved_card, traced_card
from referee.card_reading.reading import shapes_on, whole_figures
from referee.cards.card import Card
from referee.cards.library import all_cards
from referee.cards.shipped import retired_cards
from referee.geometry.solver.straighten import straightened
from referee.sources.frame import Frame
from referee.table.reports import Seat

_STEADY = 0.25  # seconds in view before a card is read
_RETRY = 0.5  # seconds before a second reading, doubled for each one after
_LOST = 0.5
_TAKEN_AWAY = 3.0  # A played card that is out of sight for less was only under an arm.
_SOLVING = 2.0
_TREMBLE = 0.8  # pixels by which every corner of a card in the hand moves between frames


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
    was_there_first: bool
    readings: int = 0
    trembles: int = 0
    is_played: bool = False
    traced: Card | None = None

    def shows(self, paper: Paper, thumbnail: Array) -> bool:
        likeness = max(np.vdot(np.rot90(thumbnail, turns), self.thumbnail) for turns in range(4))
        return overlap(paper.polygon, self.paper.polygon) > 0.5 and bool(likeness > 0.9)

    def move(self, paper: Paper, time: float) -> None:
        self.trembles += np.linalg.norm(paper.corners - self.paper.corners, axis=1).min() > _TREMBLE
        self.paper, self.seen_at = paper, time

    @property
    def is_held(self) -> bool:
        return self.trembles >= 3 and not self.paper.is_guessed

    @property
    def memory(self) -> float:
        """For how many seconds it is remembered while out of sight."""
        return _TAKEN_AWAY if self.is_played else math.inf if self.was_there_first else _LOST


class CardSpotter:
    """Make one for each card that is wanted. Cards up to `last` are ignored while they stay on the table."""

    def __init__(self, seats: Sequence[Seat], last: SpottedCard | None = None) -> None:
        self._seats, self._last = seats, last
        self._played = (*last.earlier, last.card) if last else ()
        self._tracks: list[_Track] = []
        self._lying: list[SpottedCard] = []
        self._started = math.inf

    def step(self, frame: Frame) -> SpottedCard | None:
        """At most one paper is read in each frame."""
        self._started = min(self._started, frame.time)
        self._follow(frame)
        unread = [track for track in self._tracks if track.seen_at == frame.time and not track.is_played]
        if due := [track for track in unread if frame.time >= track.read_at]:
            track = min(due, key=lambda track: (track.readings, -track.since, track.paper.is_guessed))
            if spotted := self._spot(track, frame):
                if not track.was_there_first:
                    return spotted
                self._lying.append(spotted)
        # One card that lay there from the start was laid early. Several are the tops of the decks.
        is_surveyed = all(track.readings or track.is_played for track in unread if track.was_there_first)
        return self._lying.pop() if is_surveyed and len(self._lying) == 1 else None

    def _spot(self, track: _Track, frame: Frame) -> SpottedCard | None:
        track.read_at = frame.time + _RETRY * 2**track.readings
        track.readings += 1
        is_on_a_deck = any(
            overlap(track.paper.polygon, shapely.Polygon(top.corners)) > 0.5 for top in self._lying
        )
        if is_on_a_deck or (card := self._read(track, frame.image)) is None:
            return None
        # A card's edge and its frame are followed as two papers.
        for other in self._tracks:
            other.is_played |= (
                other.seen_at == frame.time and overlap(other.paper.polygon, track.paper.polygon) > 0.3
            )
        if self._was_left_lying(track, card):
            return None
        return SpottedCard(card, track.paper.corners, track.since, bool(card.pieces), self._played)

    def _follow(self, frame: Frame) -> None:
        papers = find_papers(frame.image)
        for guess in guess_papers(frame.image):
            if not any(paper.polygon.contains(guess.polygon.centroid) for paper in papers):
                papers.append(guess)
        for paper in papers:
            thumbnail = paper.thumbnail(frame.image)
            if track := next((track for track in self._tracks if track.shows(paper, thumbnail)), None):
                track.move(paper, frame.time)
            else:
                now = frame.time
                self._tracks.append(_Track(paper, thumbnail, now, now, now + _STEADY, now == self._started))
        self._tracks = [track for track in self._tracks if frame.time - track.seen_at <= track.memory]

    def _read(self, track: _Track, image: Image) -> Card | None:
        paper = track.paper
        shapes = whole_figures(shapes_on(paper, image))
        if track.was_there_first:  # Phones, coasters and the marker mat are all boxes in boxes.
            shapes = [shape for shape in shapes if has_diagonals(straightened(in_units(shape), 0.05))]
        seats = () if track.is_held else self._seats
        if not shapes or any(
            could_be_pieces(shape, paper, image, seat) for shape in shapes for seat in seats
        ):
            return None
        # What was there first is seldom a card, and must not keep the referee from the one that is laid.
        if card := solved_card(
            shapes, all_cards() + retired_cards(), _SOLVING / (4 if track.was_there_first else 1)
        ):
            return card
        # One blurred frame must not set the figure for a whole round, so two tracings have to agree.
        before, track.traced = track.traced, None if paper.is_guessed else traced_card(shapes)
        agrees = before and track.traced and is_same_figure(before.outline, track.traced.outline)
        return track.traced if agrees else None

    def _was_left_lying(self, track: _Track, card: Card) -> bool:
        was_there = track.since - self._started < _LOST or (
            self._last is not None
            and track.since - self._started < _TAKEN_AWAY
            and track.paper.polygon.intersects(shapely.Polygon(self._last.corners))
        )
        return was_there and any(is_same_figure(card.outline, old.outline, 0.25) for old in self._played)
