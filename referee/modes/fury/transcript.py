"""The players' moves beside a recording, so that a replay deals the same cards at the same moments.

The camera's calls are left out: a replay makes them afresh.
"""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from referee.errors import StorageError
from referee.language import tr
from referee.modes.fury.session import GameSession
from referee.modes.fury.view import GameView
from referee.paths import write_whole
from referee.rules.fury import events as ev
from referee.rules.fury.notation import read_event, read_match, spell
from referee.rules.fury.options import Match
from referee.sources.frame import Frame
from referee.table.reports import Seat
from referee.table.setup.profile import read_seat, seat_data

_MAX_BYTES = 10_000_000


@dataclass(frozen=True)
class Move:
    """An event, the number of a player who called "Done!", the seats anew by player, or a lost camera.

    `at` is in seconds from the first frame.
    """

    at: float
    what: ev.Event | int | dict[int, Seat] | None


@dataclass
class Transcript:
    match: Match
    seats: tuple[Seat, ...]
    moves: list[Move] = field(default_factory=list)


def transcript_path(video: Path) -> Path:
    return video.with_name(f"{video.name}.game.json")


def read_transcript(path: Path) -> Transcript:
    try:
        with path.open("rb") as file:
            written = json.loads(file.read(_MAX_BYTES))
        match, seats = read_match(written), tuple(map(read_seat, written["seats"]))
        if len(seats) != len(match.players):
            raise ValueError("it does not give each player a seat")
        return Transcript(match, seats, list(map(_read_move, written["moves"])))
    except (OSError, ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise StorageError(
            tr("Cannot use {path}: {error}. Move it away to referee the video alone.", path=path, error=error)
        ) from error


def _read_move(written: dict[str, Any]) -> Move:
    if "camera_lost" in written:
        return Move(float(written["at"]), None)
    if "seats" in written:
        return Move(float(written["at"]), {int(player): read_seat(seat) for player, seat in written["seats"]})
    return Move(float(written["at"]), int(written["claim"]) if "claim" in written else read_event(written))


def _spell_move(move: Move) -> dict[str, Any]:
    what: dict[str, Any]
    if move.what is None:
        what = {"camera_lost": True}
    elif isinstance(move.what, dict):
        what = {"seats": [(player, seat_data(seat)) for player, seat in move.what.items()]}
    else:
        what = {"claim": move.what} if isinstance(move.what, int) else spell(move.what)
    return {"at": round(move.at, 4), **what}


class Transcriber:
    """Steps a session, and saves the moves made between its frames."""

    def __init__(self, session: GameSession, path: Path) -> None:
        self._session, self._path = session, path
        self._moves: list[Move] = []
        self._first: float | None = None
        self._last, self._opening_seats = session.view, session.seats

    def step(self, frame: Frame) -> GameView:
        is_first, waiting = self._first is None, self._session.view
        first = self._first = frame.time if self._first is None else self._first
        between = (self._last.time + frame.time) / 2 - first
        events = waiting.log[len(self._last.log) :]
        claims = {p: s for p, s in waiting.claims.items() if p not in self._last.claims}
        seats, was_lost = self._session.seats, self._session.table.outages.is_lost
        self._last = self._session.step(frame)
        moves = [Move(-1.0 if is_first else between, event) for event in events]
        if any(isinstance(event, ev.Joined) for event in events):
            moves.append(Move(moves[-1].at, seats))
        zero = waiting.time - waiting.clock(waiting.time) - first
        moves += [Move(zero + seconds, p) for p, seconds in claims.items()]
        moves += [Move(between, None)] * was_lost
        if moves or is_first:
            self._moves += moves
            self._save()
        return self._last

    def _save(self) -> None:
        seats, moves = map(seat_data, self._opening_seats.values()), map(_spell_move, self._moves)
        written = {**spell(self._session.state.match), "seats": list(seats), "moves": list(moves)}
        with suppress(StorageError):  # The recorder reports the same fault when it closes.
            write_whole(self._path, json.dumps(written).encode())


class Replayer:
    """Steps a session, and makes a transcript's moves as their moments come."""

    def __init__(self, transcript: Transcript) -> None:
        self.session = GameSession(transcript.match, transcript.seats)
        self._moves = deque(transcript.moves)
        self._first: float | None = None

    def step(self, frame: Frame) -> GameView:
        first = self._first = frame.time if self._first is None else self._first
        while self._moves and self._moves[0].at <= frame.time - first + 1e-3:
            self._make(self._moves.popleft(), first, frame.time)
        return self.session.step(frame)

    def _make(self, move: Move, first: float, now: float) -> None:
        session = self.session
        match move.what:
            case None:
                session.table.outages.lose_camera()
            case int(player):
                session.claim(player, move.at + first)
            case dict(seats):
                session.move_seats(seats)
            case event:
                if isinstance(event, ev.MovedOn | ev.ColourPicked):
                    # Dropped, unless the players went on from a call that this time was not made.
                    session.do(ev.Finished(session.state.race.leaders, session.state.race.led_at))
                    session.do(ev.Unclaimed(session.view.clock(now)))
                session.do(event)
