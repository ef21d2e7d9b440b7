"""How long a finished figure waits for its call, in video time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from referee.cards.card import Card
from referee.diagnostics.bench.measuring import Measurement
from referee.diagnostics.bench.tables import FPS, SETS, bench_table, frames_until, seats_of, some_cards
from referee.simulator.live import LiveTable
from referee.table.table import Table

_BUILD_SECONDS = 1.5
_PATIENCE = 3.0
_HALF_A_HAND = 0.5  # units; less than is drawn, so the wait is never counted short


class _Wait(NamedTuple):
    """Seconds to the call, and from the last piece's coming to rest to the time that the call gives."""

    from_rest: float
    from_hands_off: float
    time_error: float


def _hand_is_on_figure(table: LiveTable, seat: int) -> bool:
    player = table.players[seat]
    hand = player.hand.at(table.now())[0]
    arm = shapely.LineString([(hand.x, hand.y), (player.lap.x, player.lap.y)])
    return any(piece.pose.polygon.distance(arm) < _HALF_A_HAND for piece in table.pieces_at(seat))


def _wait(table: LiveTable, watcher: Table, card: Card, winner: int, linger: float) -> _Wait | None:
    for player in table.players:
        player.build(card, 2 * (_BUILD_SECONDS + _PATIENCE))
    done_at = table.players[winner].build(card, _BUILD_SECONDS, linger=linger).done_at
    watcher.start_race(card, table.now())
    off_at = None
    for frame in frames_until(table, done_at + _PATIENCE):
        if off_at is None and frame.time >= done_at and not _hand_is_on_figure(table, winner):
            off_at = frame.time
        if finishes := watcher.step(frame).finishes:
            off_at = frame.time if off_at is None else off_at
            wait = _Wait(frame.time - done_at, frame.time - off_at, finishes[0].frame.time - done_at)
            return wait if finishes[0].seat == table.seats[winner].name else None
    return None


def _waits(rounds: int, linger: float) -> list[_Wait]:
    """Each seat wins in turn, while the other three go on building."""
    table = bench_table()
    watcher = Table(seats_of(table))
    cards = enumerate(some_cards(rounds))
    return [wait for n, card in cards if (wait := _wait(table, watcher, card, n % len(SETS), linger))]


def _longest(name: str, delays: list[float], target: float | None) -> Measurement:
    note = f"median {np.median(delays):.2f} s"
    return Measurement(f"{name}: longest", round(max(delays), 6), "s", target, note=note)


def call(rounds: int = 12) -> Iterator[Measurement]:
    lifted, touched = _waits(rounds, 0), _waits(rounds, _PATIENCE)
    if touched:
        yield _longest(
            "Last piece at rest to the call, a finger on", [each.from_rest for each in touched], 0.4
        )
    if lifted:
        yield _longest("Hands off to the call", [each.from_hands_off for each in lifted], 0.4)
        # The hand that lays the last piece hides it for a moment, and nothing can be called from that.
        yield _longest("  from the last piece at rest", [each.from_rest for each in lifted], None)
        errors = FPS * np.array([each.time_error for each in lifted])
        worst, note = round(np.abs(errors).max()), f"median {np.median(errors):+.0f}"
        yield Measurement("  its time, from the last piece at rest: furthest", worst, "frames", note=note)
    yield Measurement("  finishes called", len(lifted + touched), f"of {2 * rounds}", at_least=2 * rounds)
