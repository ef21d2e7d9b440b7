"""Dealing with the players' own printed cards."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import shapely

from referee.arrays import Array
from referee.card_reading.paper import Paper, find_papers
from referee.card_reading.spotter import CardSpotter, SpottedCard
from referee.language import later, tr
from referee.modes.fury.dealers import Deal, Dealer
from referee.rules.fury.events import Event
from referee.rules.fury.state import State
from referee.sources.frame import Frame
from referee.table.reports import Finish, TableReport
from referee.table.table import Table

# How like its first sight a card must look: where it was laid, partly under an arm, and anywhere else.
_STILL_THERE, _SAME_CARD = 0.6, 0.9
_UNSOLVED = later("No way to build this card was found, so builds are judged against its traced outline.")


class PrintedDealer(Dealer):
    """Reads the printed card that the roller lays down, and keeps it from being taken for a build."""

    def __init__(self, table: Table, say: Callable[[str], object]) -> None:
        super().__init__(table)
        self._say = say
        self._spotter = CardSpotter(table.seats)
        self._last: SpottedCard | None = None
        self._paper: Paper | None = None
        self._face: Array = np.zeros(0)
        self._ignored: Paper | None = None
        self._genuine: set[tuple[str, float]] = set()

    def prepare(self, now: float) -> None:
        self._spotter = CardSpotter(self._table.seats, self._last)
        self._genuine.clear()

    def deal(self, frame: Frame, state: State, log: Sequence[Event]) -> Deal | None:
        spotted = self._spotter.step(frame)
        if spotted is None:
            return None
        self._last, self._paper = spotted, Paper(spotted.corners)
        self._face = self._paper.thumbnail(frame.image)
        self._ignore(self._paper)
        if self._table.is_standing(spotted.card):
            self._say(tr("That figure is already built on the table. Lay another card."))
            return None
        if not spotted.solved:
            self._say(_UNSOLVED())
        card = self.known[spotted.card.id] = replace(spotted.card, deck=state.colour)
        return Deal(card, spotted.revealed_at)

    def follow(self, frame: Frame) -> None:
        """A card that was held up and taken away must not leave a blind spot in someone's area."""
        if self._paper:
            is_there = np.vdot(self._paper.thumbnail(frame.image), self._face) > _STILL_THERE
            self._ignore(self._paper if is_there else None)

    def was_fooled(self, report: TableReport) -> bool:
        for finish in report.finishes:
            if (key := (finish.seat, finish.frame.time)) in self._genuine or self._paper is None:
                continue
            if moved := self._card_under(finish):
                self._paper, self._face = moved, moved.thumbnail(finish.frame.image)
                self._ignore(moved)
                return True
            self._genuine.add(key)
        return False

    def _card_under(self, finish: Finish) -> Paper | None:
        middle = shapely.multipoints(np.concatenate(finish.verdict.outline)).centroid
        for paper in find_papers(finish.frame.image):
            if paper.polygon.contains(middle):
                face = paper.thumbnail(finish.frame.image)
                if max(np.vdot(np.rot90(face, turns), self._face) for turns in range(4)) > _SAME_CARD:
                    return paper
        return None

    def _ignore(self, paper: Paper | None) -> None:
        if paper is not self._ignored:
            self._ignored = paper
            self._table.ignore([paper.polygon] if paper else [])
