"""Remembers a Fury race's last seconds, in memory only, in case the players take a call back."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from referee.cards.card import Card
from referee.records.wrong_calls import Dispute
from referee.rules.fury import events as ev
from referee.rules.fury.rules import in_force
from referee.rules.fury.state import Phase
from referee.sources.film import CLIP_SECONDS, KEPT_SECONDS, Film
from referee.sources.frame import Frame
from referee.table.reports import Seat, TableReport
from referee.table.trace import trace_bytes

_CALLS = {ev.Finished: "finish", ev.TookLead: "lead", ev.WrongCall: "penalty", ev.Unclaimed: "nobody"}


class _Moment(NamedTuple):
    time: float
    card: Card
    seats: tuple[Seat, ...]
    picture_size: tuple[int, int]
    trace: bytes


class Witness:
    """`dispute` is there from an overrule or an undo until racing goes on. Any thread may read or drop it."""

    def __init__(self) -> None:
        self._races_begun = 0
        self._forget()

    def _forget(self) -> None:
        self.film = Film()
        self.dispute: Dispute | None = None
        self._moments: deque[_Moment] = deque()
        self._calls: list[tuple[ev.Event, float]] = []

    def watch(self, frame: Frame, report: TableReport, card: Card | None) -> None:
        """Give it each frame of a running race, and no other."""
        if card and report.seats:
            self.film.add(frame)
            seats, (height, width) = tuple(each.seat for each in report.seats), frame.image.shape[:2]
            self._moments.append(_Moment(frame.time, card, seats, (width, height), trace_bytes(report)))
            while self._moments[0].time < frame.time - KEPT_SECONDS:
                self._moments.popleft()

    def follow(self, log: Sequence[ev.Event], phase: Phase) -> None:
        """Give it the log after each event, and the phase in which that event came."""
        event, kept = log[-1], in_force(log)
        races_begun = sum(isinstance(each, ev.Dealt | ev.TripleCalled) for each in kept)
        is_unread_card = isinstance(event, ev.Awarded) and phase is Phase.DEAL
        if races_begun != self._races_begun or is_unread_card:
            self._races_begun = races_begun
            self._forget()
        if not self._moments:
            return
        now, latest_call = self._moments[-1].time, self._calls[-1][0] if self._calls else None
        if type(event) in _CALLS:
            self._calls.append((event, now))
        elif isinstance(event, ev.Resumed):
            self.dispute = None  # Or its frames would be held beside the film's new ones.
        elif isinstance(event, ev.Awarded) and phase in (Phase.RESULT, Phase.COLOUR):
            self._dispute(latest_call, now, "give", event)
        elif isinstance(event, ev.Awarded) and not self.dispute:
            self._dispute(None, now, "give", event)  # The camera made no call, and should have.
        elif isinstance(event, ev.Skipped) and phase is Phase.RESULT:
            self._dispute(latest_call, now, "skip")
        elif isinstance(event, ev.Undone) and latest_call and not any(each is latest_call for each in kept):
            self._dispute(*self._calls[-1], "undo")
            self._calls = [(call, at) for call, at in self._calls if any(each is call for each in kept)]

    def _dispute(
        self, call: ev.Event | None, until: float, how: str, award: ev.Awarded | None = None
    ) -> None:
        frames = self.film.between(until - CLIP_SECONDS, until)
        moments = [each for each in self._moments if frames and frames[0].time <= each.time <= until]
        story = {
            "call": call and {"kind": _CALLS[type(call)], "seats": _seats_in(call)},
            "taken_back": {"by": how, "seats": _seats_in(award)},
        }
        self.dispute = None
        if moments:
            first, trace = moments[0], tuple(each.trace for each in moments)
            self.dispute = Dispute(first.card, first.seats, first.picture_size, frames, trace, story)


def _seats_in(event: ev.Event | None) -> list[str]:
    match event:
        case ev.Finished(players) | ev.TookLead(players):
            return [str(player + 1) for player in players]
        case ev.WrongCall(player) | ev.Awarded(player):
            return [str(player + 1)]
    return []
