"""What happens in the soak's rounds. All of it follows from the seed and the table's number."""

from dataclasses import dataclass

import numpy as np

from referee.cards.card import Card
from referee.cards.shipped import shipped_cards
from referee.geometry.figure import Figure
from referee.simulator.arranging import CLEARLY_WRONG, Mistake, difference
from referee.simulator.live import LiveTable
from referee.simulator.looks import LOOKS, shows_up
from referee.simulator.player import SimulatedPlayer, Timing
from referee.simulator.surfaces import SURFACES

FPS = 10
_BUILD_SECONDS = 1.2
_BEHIND = 0.6  # Further behind than a hand takes to leave, so that the order is beyond doubt.
_EQUAL_SHARE, _NOBODY_SHARE = 0.2, 0.1
_LINGER, _LINGER_SHARE = 0.3, 0.25  # The winner leaves a finger on, but is clear before the next is done.
_WRONG_WAYS = (*Mistake, "twin", "twin", "unfinished")


@dataclass(frozen=True)
class Attempt:
    """`way` is "right", or how the build is wrong."""

    way: str
    build: Timing

    @property
    def is_right(self) -> bool:
        return self.way == "right"


@dataclass(frozen=True)
class Script:
    card: Card
    attempts: tuple[Attempt, ...]
    is_equal: bool
    upsets: tuple[str, ...]
    quiet_at: float


def random_table(rng: np.random.Generator) -> tuple[LiveTable, str]:
    """A table, and a few words on what it is like."""
    seats, surface = int(rng.choice((2, 2, 3, 4))), str(rng.choice(SURFACES))
    tilt = int(rng.integers(31) if rng.random() < 0.6 else rng.integers(31, 73 if seats == 2 else 56))
    looks = [str(look) for look in rng.choice([look for look in LOOKS if shows_up(look, surface)], seats)]
    # The smallest picture in which the far seats still get about 35 pixels to a unit.
    steps = (seats > 2) + (tilt >= 12 and seats > 2) + (tilt > 35) + (tilt > 55)
    size = ((960, 540), (1280, 720), (1600, 900), (1920, 1080))[steps]
    flicker, sloppiness = float(rng.choice((0, 0, 0.015, 0.03))), rng.uniform(0.2, 0.9)
    seed = int(rng.integers(2**31))
    table = LiveTable(seats, size, FPS, looks, surface, tilt, sloppiness, flicker=flicker, seed=seed)
    return table, f"{', '.join(looks)} on {surface}, tilt {tilt}" + (", flicker" if flicker else "")


def _is_unlike(figure: Figure, card: Card) -> bool:
    return difference(figure, card.pieces) > CLEARLY_WRONG


def _deal(table: LiveTable, rng: np.random.Generator) -> Card:
    """Half the cards have near twins. None is one that is already standing."""
    cards = shipped_cards()
    twins = [card for card in cards if card.twin]
    standing = [tuple(piece.pose for piece in table.pieces_at(seat)) for seat in range(len(table.players))]
    while True:
        deck = twins if twins and rng.random() < 0.5 else cards
        card = deck[rng.integers(len(deck))]
        if all(_is_unlike(figure, card) for figure in standing):
            return card


def _wrong_attempt(player: SimulatedPlayer, card: Card, rng: np.random.Generator) -> Attempt:
    """Done no later than the winner, so that accepting it would give the card away."""
    way, seconds = _WRONG_WAYS[rng.integers(len(_WRONG_WAYS))], _BUILD_SECONDS - rng.uniform(0, 0.3)
    twin = next((other for other in shipped_cards() if other.id == card.twin), None)
    if way == "twin" and twin and _is_unlike(twin.pieces, card):
        return Attempt(way, player.build(twin, seconds))
    if way == "unfinished":
        return Attempt(way, player.build(card, seconds, pieces=5))
    is_symmetric = way == Mistake.MIRRORED and not _is_unlike(
        tuple(pose.mirrored() for pose in card.pieces), card
    )
    mistake = Mistake.MOVED if way == "twin" or is_symmetric else Mistake(way)
    return Attempt(
        mistake.value,
        player.build(card, seconds, mistake=mistake, linger=0.6 * (rng.random() < _LINGER_SHARE)),
    )


def _upsets(table: LiveTable, attempts: list[Attempt], rng: np.random.Generator) -> tuple[list[str], float]:
    """What else goes on, and when the table is quiet again."""
    upsets, quiet_at = [], max(attempt.build.clear_at for attempt in attempts)
    start, seat = table.now(), int(rng.integers(len(attempts)))
    if rng.random() < 0.25:
        upsets.append(f"stray at {seat + 1}")
        table.players[seat].receive_stray(start + 0.6)
    if rng.random() < 0.2:
        upsets.append(f"arm over {seat + 1}")
        wave = table.players[seat].wave(0.4, at=attempts[seat].build.clear_at + rng.uniform(0.15, 0.5))
        quiet_at = max(quiet_at, wave.clear_at)
    if rng.random() < 0.12:
        upsets.append("bump")
        table.bump(rng.uniform(0.05, 0.25) * table.view.unit, at=rng.uniform(start, quiet_at))
    if rng.random() < 0.15:
        upsets.append("light change")
        level, warmth = rng.uniform(0.55, 1.05), rng.uniform(-0.08, 0.08)
        table.set_light(level, rng.uniform(start, quiet_at), float(rng.choice((0, 0.5))), warmth)
    return upsets, quiet_at


def script_round(table: LiveTable, rng: np.random.Generator) -> Script:
    """Deal a card and give every player their orders, starting now."""
    card, kind, winner = _deal(table, rng), rng.random(), rng.integers(len(table.players))
    is_equal, has_winner = kind < _EQUAL_SHARE, kind < 1 - _NOBODY_SHARE
    attempts, linger = [], _LINGER * (not is_equal and rng.random() < _LINGER_SHARE)
    for seat, player in enumerate(table.players):
        if is_equal or (has_winner and seat == winner):
            attempts.append(Attempt("right", player.build(card, _BUILD_SECONDS, linger=linger)))
        elif has_winner and rng.random() < 0.2:
            attempts.append(Attempt("right", player.build(card, _BUILD_SECONDS + _BEHIND)))
        else:
            attempts.append(_wrong_attempt(player, card, rng))
    upsets, quiet_at = _upsets(table, attempts, rng)
    return Script(card, tuple(attempts), is_equal, tuple(upsets), quiet_at)
