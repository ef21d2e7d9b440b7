"""What happens in the soak's rounds. All of it follows from the seed and the table's number."""

from dataclasses import asdict, dataclass, replace

import numpy as np

from referee.cards.card import Card
from referee.cards.shipped import shipped_cards
from referee.geometry.figure import Figure
from referee.simulator.arranging import CLEARLY_WRONG, Mistake, difference
from referee.simulator.layout import Layout
from referee.simulator.live import LiveTable
from referee.simulator.looks import LOOKS, shows_up
from referee.simulator.player import SimulatedPlayer, Timing
from referee.simulator.sliding import Slide
from referee.simulator.surfaces import SURFACES
from referee.simulator.troubles import Troubles

FPS = 10
_FASTER = {(960, 540): (10, 15, 30), (1280, 720): (10, 10, 20)}  # Only small pictures are cheap enough.
# Lengths are in units here, since pictures differ in size.
_WORST = Troubles(wobble=0.06, creep=0.08, bands=0.08, exposure=0.2, colour=0.06, shadow=0.35)
_TROUBLE_SHARE = 0.25
_BUILD_SECONDS = 1.2
_BEHIND = 0.6  # Further behind than a hand takes to leave, so that the order is beyond doubt.
_EQUAL_SHARE, _NOBODY_SHARE = 0.2, 0.1
_LINGER, _LINGER_SHARE = 0.3, 0.25  # The winner leaves a finger on, but is clear before the next is done.
_WRONG_WAYS = (*Mistake, "twin", "twin", "unfinished")
_CLOSE_SHARE, _CLOSE_BEHIND = 0.4, (0.25, 0.6)  # Of the rounds with one winner; seconds.
_SLIDE_SECONDS = (0.4, 0.6)
_PAUSE_SHARE, _PAUSE_SECONDS = 0.3, (0.3, 0.9)  # Of the slides in close races, which stop short for so long.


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


def _troubles(unit: float, rng: np.random.Generator) -> Troubles:
    drawn = {
        name: worst * rng.uniform(0.3, 1) * (rng.random() < _TROUBLE_SHARE)
        for name, worst in asdict(_WORST).items()
    }
    return Troubles(**drawn | {name: drawn[name] * unit for name in ("wobble", "creep")})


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
    fps = int(rng.choice(_FASTER.get(size, (FPS,))))
    troubles = _troubles(Layout(seats, *size).unit, rng)
    table = LiveTable(
        seats, size, fps, looks, surface, tilt, sloppiness, flicker=flicker, seed=seed, troubles=troubles
    )
    words = [f"{', '.join(looks)} on {surface}", f"tilt {tilt}", f"{fps} frames a second", str(troubles)]
    if rng.random() < _TROUBLE_SHARE:
        table.camouflage(seat := int(rng.integers(seats)))
        words.append(f"table-coloured arm at {seat + 1}")
    return table, ", ".join(filter(None, [*words, "flicker" if flicker else ""]))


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


def _slide(rng: np.random.Generator, pause: float = 0.0) -> Slide:
    seconds = rng.uniform(*_SLIDE_SECONDS) + pause
    return Slide(seconds, rng.uniform(-30, 30) * (rng.random() < 0.5), pause=pause)


def _wrong_attempt(player: SimulatedPlayer, card: Card, rng: np.random.Generator) -> Attempt:
    """At its best no later than the winner's, so that accepting it would give the card away."""
    ways = (*_WRONG_WAYS, "slid through", "slid through", "hidden extra")
    way, seconds = ways[rng.integers(len(ways))], _BUILD_SECONDS - rng.uniform(0, 0.3)
    if way == "slid through":
        slide = replace(_slide(rng), through=True)
        return Attempt(way, player.build(card, seconds + slide.seconds / 2, linger=0.2, slide=slide))
    if way == "hidden extra":
        built = player.build(card, seconds, mistake=Mistake.EXTRA)
        rested = player.rest(rng.uniform(0.5, 1.5), built.done_at, on_eighth=True)
        return Attempt(way, replace(built, clear_at=rested.clear_at))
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


def _cover_figures(table: LiveTable, attempts: list[Attempt], rng: np.random.Generator) -> list[str]:
    """Some hands go from the last piece to cover the figure, right or wrong. Their `attempts` end later."""
    upsets = []
    for seat, (player, attempt) in enumerate(zip(table.players, attempts, strict=True)):
        if attempt.way != "hidden extra" and rng.random() < 0.12:
            words, cover = ("hovering", player.hover) if rng.random() < 0.5 else ("resting", player.rest)
            covered = cover(rng.uniform(0.3, 1.0), attempt.build.done_at + rng.uniform(0, 0.2))
            attempts[seat] = replace(attempt, build=replace(attempt.build, clear_at=covered.clear_at))
            upsets.append(f"{words} hand at {seat + 1}")
    return upsets


def _upsets(table: LiveTable, attempts: list[Attempt], rng: np.random.Generator) -> tuple[list[str], float]:
    """What else goes on, and when the table is quiet again."""
    upsets = _cover_figures(table, attempts, rng)
    quiet_at = max(attempt.build.clear_at for attempt in attempts)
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
    if rng.random() < 0.15:
        upsets.append("focus hunt")
        # A lens hunts when a hand comes or goes, and so just as a race is decided.
        at, seconds = attempts[seat].build.done_at + rng.uniform(-0.5, 0.3), rng.uniform(0.5, 1.0)
        table.hunt_focus(rng.uniform(0.03, 0.08) * table.view.unit, seconds, at)
        quiet_at = max(quiet_at, at + seconds)
    return upsets, quiet_at


def _close_race(table: LiveTable, card: Card, rng: np.random.Generator) -> tuple[list[Attempt], str]:
    """Two slide their last pieces home. The first hand may stay until after the second has gone."""
    first, second = rng.permutation(len(table.players))[:2].tolist()
    pauses = (rng.uniform(*_PAUSE_SECONDS, 2) * (rng.random(2) < _PAUSE_SHARE)).tolist()
    seconds, behind = _BUILD_SECONDS + _SLIDE_SECONDS[0] + max(pauses), rng.uniform(*_CLOSE_BEHIND)
    builds = {
        seat: table.players[seat].build(card, done, linger=rng.uniform(0.1, linger), slide=_slide(rng, pause))
        for seat, done, linger, pause in zip(
            (first, second), (seconds, seconds + behind), (1.0, 0.4), pauses, strict=True
        )
    }
    attempts = [
        Attempt("right", builds[seat]) if seat in builds else _wrong_attempt(player, card, rng)
        for seat, player in enumerate(table.players)
    ]
    return attempts, f"close finish: {first + 1} leads {second + 1} by {behind:.2f} s"


def script_round(table: LiveTable, rng: np.random.Generator) -> Script:
    """Deal a card and give every player their orders, starting now."""
    card, kind, winner = _deal(table, rng), rng.random(), rng.integers(len(table.players))
    is_equal, has_winner = kind < _EQUAL_SHARE, kind < 1 - _NOBODY_SHARE
    if has_winner and not is_equal and rng.random() < _CLOSE_SHARE:
        attempts, words = _close_race(table, card, rng)
        upsets, quiet_at = _upsets(table, attempts, rng)
        return Script(card, tuple(attempts), is_equal, (words, *upsets), quiet_at)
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
