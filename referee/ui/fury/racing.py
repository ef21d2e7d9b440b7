"""The board from the countdown to the call: the card, the clock and the table."""

import math

from referee.arrays import Image, Region
from referee.judging.verdict import Reason
from referee.modes.fury.view import GameView
from referee.rules.fury import events as ev
from referee.rules.fury.options import Caller, Cards
from referee.rules.fury.state import Phase, State
from referee.ui import theme
from referee.ui.cardface import draw_card, draw_card_back
from referee.ui.fury.shots import draw_shot
from referee.ui.fury.turn import BOARD
from referee.ui.picture import PictureView
from referee.ui.theme import Box, Colour
from referee.ui.widgets import Widgets

FLIP_SECONDS = 0.3
CARD = Box(BOARD.topleft, (548, BOARD.h))
_CLOCK = Box(960, 84, 292, 150)
_TABLE = Box(960, 248, 292, 190)
_WORDS = Box(960, 452, 292, 248)
UNDER_THE_CLOCK = _TABLE.union(_WORDS)
BANNER = Box(BOARD.x, 614, BOARD.w, 92)
_WRONG_CALL_SECONDS = 8.0
_HURRY = 10.0


def turn_towards(region: Region, width: int, height: int) -> float:
    """The quarter turn that puts a figure's feet at that seat's edge of the table."""
    across = (region.x + region.width / 2) / width - 0.5
    down = (region.y + region.height / 2) / height - 0.5
    if abs(across) > 2 * abs(down) + 0.05:
        return 90 if across < 0 else 270
    return 180 if down < -0.05 else 0


def draw_countdown(ui: Widgets, view: GameView, now: float) -> None:
    state = view.state
    draw_card_back(ui, state.colour, CARD)
    ui.panel(_CLOCK)
    if view.reveal_at is None:
        ui.clock(0, _CLOCK.inflate(-24, 0), colour=theme.MUTED)
        side = f"{state.side.title()} side up"
        _say(ui, f"Lay a {state.colour} card", f"{state.roller_name}: show it to the camera, {side}.")
    else:
        ui.text(str(min(max(math.ceil(view.reveal_at - now), 1), 3)), _CLOCK, 120, theme.GOLD, bold=True)
        is_printed = state.match.rules.cards is Cards.PRINTED
        which = f"Get a {state.colour} card ready" if is_printed else state.colour.theme
        _say(ui, "Hands ready!", f"{which}, {state.side.title()} side.")


def draw_race(ui: Widgets, view: GameView, clock: float, flip: float, image: Image | None) -> None:
    state, limit = view.state, view.state.match.rules.time_limit
    is_triple = state.phase is Phase.TRIPLE
    if state.race.paused or view.card is None:
        draw_card_back(ui, None if is_triple else state.colour, CARD)
    else:
        turn = 0.0
        if state.faces_roller and not is_triple and image is not None and state.roller in view.seats:
            turn = turn_towards(view.seats[state.roller].seat.region, image.shape[1], image.shape[0])
        cuts, both_ways = (
            is_triple or state.side is ev.Side.FAN,
            state.match.rules.both_ways and not is_triple,
        )
        draw_card(ui, view.card, CARD, cuts, turn, flip, state.cuts_shown(clock), both_ways)
    ui.panel(_CLOCK)
    is_late = 0 < limit - clock < _HURRY and not state.race.leaders
    ui.clock(clock, _CLOCK.inflate(-24, 0), colour=theme.BAD if is_late else theme.WHITE)
    if is_late:
        ui.text(f"{math.ceil(limit - clock)} s left", Box(960, 204, 292, 26), 22, theme.BAD)
    _say(ui, *_race_words(view, clock))


def draw_table(ui: Widgets, view: GameView, picture: PictureView, image: Image | None, clock: float) -> None:
    """In an Expert race the picture is frosted: a rival's half-built figure is half a solution."""
    ui.panel(_TABLE)
    is_secret = _is_secret(view.state)
    if not view.has_camera:
        ui.text("No camera", _TABLE, 28, theme.MUTED)
    if image is None:
        return
    shot = view.wrong_call
    if shot and _fresh_wrong_call(view.state, clock) and (shot.fault_at or not is_secret):
        draw_shot(ui, picture, shot, _TABLE.inflate(-16, -16), is_secret=is_secret)
        return
    whole = Region(0, 0, image.shape[1], image.shape[0])
    picture.draw(ui, image, _TABLE.inflate(-16, -16), hidden=[whole] if is_secret else [])
    for player, seat in view.seats.items():
        colour = theme.SEAT_COLOURS[player]
        if not is_secret:
            picture.pieces(ui, seat, 1)
        picture.tag(ui, seat.seat.region, str(player + 1), colour)
    if is_secret:
        label = _TABLE.inflate(-110, -154)
        ui.panel(label, theme.NIGHT, 18)
        ui.text("No peeking", label, 22, theme.MUTED)


def _fresh_wrong_call(state: State, clock: float) -> ev.WrongCall | None:
    return next(
        (call for call in state.race.wrong_calls[-1:] if clock < call.seconds + _WRONG_CALL_SECONDS), None
    )


def _race_words(view: GameView, clock: float) -> tuple[str, str, Colour]:
    state = view.state
    if state.race.paused:
        return "Paused", "Hands off. A figure that stands when play goes on must be rebuilt.", theme.GOLD
    if call := _fresh_wrong_call(state, clock):
        # Any other reason names a piece that is out of place, which is a clue.
        is_mirrored = view.wrong_call and view.wrong_call.verdict.reason is Reason.MIRRORED
        secret_reason = "That is its mirror image." if is_mirrored else "That is not the figure."
        reason = secret_reason if _is_secret(state) else call.reason
        return "Wrong call!", f"{state.names((call.player,))}: {reason}", theme.BAD
    if state.race.leaders:
        chasers = tuple(player for player in state.racers if clock < state.deadline(player))
        left = math.ceil(min((state.deadline(player) - clock for player in chasers), default=0))
        words = f"{state.names(chasers)} can still take it!" if chasers else "Time is up."
        return f"{left} s more", words, theme.GOOD
    if state.phase is Phase.TRIPLE:
        return "Triple!", "Rebuild the square. If yours is standing, break it first.", theme.GOLD
    if state.match.rules.caller is Caller.PLAYERS or not view.has_camera:
        return "Build it!", "When you finish, hands off and press your key.", theme.WHITE
    return "Build it!", "When you finish, just take your hands away.", theme.WHITE


def _is_secret(state: State) -> bool:
    return state.phase is Phase.RACE and state.side is ev.Side.EXPERT


def _say(ui: Widgets, title: str, words: str, colour: Colour = theme.WHITE) -> None:
    ui.panel(_WORDS)
    ui.text(title, Box(_WORDS.x + 12, _WORDS.y + 8, _WORDS.w - 24, 56), 42, colour, bold=True)
    ui.paragraph(words, Box(_WORDS.x + 14, _WORDS.y + 62, _WORDS.w - 28, 100), 28, theme.MUTED)
