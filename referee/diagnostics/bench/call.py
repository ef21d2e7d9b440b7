"""How long a finished figure waits for its call, in video time."""

from collections.abc import Iterator

import numpy as np
import shapely

from referee.cards.card import Card
from referee.diagnostics.bench.measuring import Measurement
from referee.diagnostics.bench.tables import FPS, SETS, bench_table, frames_until, seats_of, some_cards
from referee.simulator.live import LiveTable
from referee.table.watcher import Watcher

_BUILD_SECONDS = 1.5
_PATIENCE = 3.0
_HALF_A_HAND = 0.5  # units; less than is drawn, so the wait is never counted short


def _hand_is_on_figure(table: LiveTable, seat: int) -> bool:
    player = table.players[seat]
    hand = player.hand.at(table.now())[0]
    arm = shapely.LineString([(hand.x, hand.y), (player.lap.x, player.lap.y)])
    return any(piece.pose.polygon.distance(arm) < _HALF_A_HAND for piece in table.pieces_at(seat))


def _wait(table: LiveTable, watcher: Watcher, card: Card, winner: int) -> tuple[float, float] | None:
    """Seconds from the first frame with the hand off the figure to the call, and to the time it gives."""
    for player in table.players:
        player.build(card, 2 * (_BUILD_SECONDS + _PATIENCE))
    done_at = table.players[winner].build(card, _BUILD_SECONDS).done_at
    watcher.start_round(card, table.now())
    off_at = None
    for frame in frames_until(table, done_at + _PATIENCE):
        if off_at is None and frame.time >= done_at and not _hand_is_on_figure(table, winner):
            off_at = frame.time
        if finishes := watcher.step(frame).finishes:
            off_at = frame.time if off_at is None else off_at
            is_right = finishes[0].seat == table.seats[winner].name
            return (frame.time - off_at, finishes[0].frame.time - off_at) if is_right else None
    return None


def call(rounds: int = 12) -> Iterator[Measurement]:
    """Each seat wins in turn, while the other three go on building."""
    table = bench_table()
    watcher = Watcher(seats_of(table))
    waits = [_wait(table, watcher, card, n % len(SETS)) for n, card in enumerate(some_cards(rounds))]
    called = [wait for wait in waits if wait]
    if called:
        delays, errors = np.round(called, 6).T
        note = f"median {np.median(delays):.2f} s"
        yield Measurement("Hands off to the call: longest", float(delays.max()), "s", 0.4, note=note)
        note = f"median {FPS * np.median(errors):+.0f}"
        worst = round(FPS * np.abs(errors).max())
        yield Measurement("  its time, from hands off: furthest", worst, "frames", note=note)
    yield Measurement("  finishes called", len(called), f"of {rounds}", at_least=rounds)
