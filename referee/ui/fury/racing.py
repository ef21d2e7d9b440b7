"""The board from the countdown to the call: the card, the clock and the table."""

import math

from referee.arrays import Image, Region
from referee.cards.names import deck_title
from referee.judging.verdict import Reason
from referee.language import seconds, sentences, tr
from referee.modes.fury.commentary import SIDE_NAMES, is_secret, players_call, wrong_call_words
from referee.modes.fury.view import GameView
from referee.rules.fury import events as ev
from referee.rules.fury.options import Cards
from referee.rules.fury.state import Phase, State
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import card_back, draw_card
from referee.ui.fury.helping import chase, guides, has_guides
from referee.ui.fury.shots import draw_shot
from referee.ui.kit import Bar, Child, Clock, Column, Drawn, Layers, Panel, Part, Row, Space, Text, Title
from referee.ui.picture import PictureView
from referee.ui.race_panel import countdown
from referee.ui.seating import Badge
from referee.ui.theme import Box, Colour
from referee.ui.widgets import Widgets

FLIP_SECONDS = 0.3
_WRONG_CALL_SECONDS = 8.0
_HURRY = 10.0


def turn_towards(region: Region, width: int, height: int) -> float:
    """The quarter turn that puts a figure's feet at that seat's edge of the table."""
    across = (region.x + region.width / 2) / width - 0.5
    down = (region.y + region.height / 2) / height - 0.5
    if abs(across) > 2 * abs(down) + 0.05:
        return 90 if across < 0 else 270
    return 180 if down < -0.05 else 0


def dealing(view: GameView, now: float, table: Child) -> Part:
    state = view.state
    colour, side = deck_title(state.colour), SIDE_NAMES[state.side]
    which = tr("Deck: {colour}. Side: {side}.", colour=colour, side=side)
    if view.reveal_at is None:
        words = sentences(tr("{name}: show it to the camera.", name=state.roller_name), which)
        top, saying = Clock(0, colour=theme.MUTED), _say(tr("Lay a card"), words)
        return _board(view, card_back(state.colour), Panel(top), table, saying)
    is_printed = state.match.rules.cards is Cards.PRINTED
    words = sentences(tr("Get a card ready."), which) if is_printed else which
    count = Panel(countdown(min(view.reveal_at - now, 3), 110), pad=0, height=138)
    return _board(view, card_back(state.colour), count, table, _say(tr("Hands ready!"), words))


def race(
    app: App, view: GameView, clock: float, card: Part, table: Child, ruling: Child, banner: Child
) -> Part:
    limit, together = view.state.time_limit, view.state.match.together
    left = limit - clock
    is_late = 0 < left < _HURRY and (together or not view.state.race.leaders)
    top = Panel(
        Clock(
            max(left, 0) if together else clock,
            48 if has_guides(view) else theme.HUGE,
            colour=theme.BAD if is_late else theme.WHITE,
        ),
        Bar(left / limit, theme.BAD if is_late else theme.GOOD, height=16)
        if together
        else is_late and Text(tr("{time} left", time=seconds(math.ceil(left), 0)), 22, theme.BAD),
        gap=0,
        pad=6 if has_guides(view) else 16,
    )
    guide, is_wrong = guides(app, view), _fresh_wrong_call(view.state, clock)
    saying = ruling or (not is_wrong and chase(view, clock))
    if not saying and (is_wrong or not guide or players_call(view) or view.state.race.leaders):
        saying = _say(*_race_words(view, clock))
    # The banner lies over the card's name, so that the figure itself never moves.
    under = banner and Space(height=banner.wanted_height(theme.PAGE.w))
    return Layers(
        _board(view, card, top, guide or table, saying, under), banner and Column(banner, place="end")
    )


def card_in_play(view: GameView, clock: float, flip: float, image: Image | None) -> Part:
    state, card, is_triple = view.state, view.card, view.state.phase is Phase.TRIPLE
    if state.race.paused or card is None:
        return card_back(None if is_triple else state.colour)
    turn = 0.0
    if state.faces_roller and not is_triple and image is not None and state.roller in view.seats:
        turn = turn_towards(view.seats[state.roller].seat.region, image.shape[1], image.shape[0])
    cuts, both_ways = is_triple or state.side is ev.Side.FAN, state.match.rules.both_ways and not is_triple
    return Drawn(
        lambda ui, box: draw_card(ui, card, box, cuts, turn, flip, state.cuts_shown(clock), both_ways)
    )


def table(view: GameView, picture: PictureView, image: Image, clock: float) -> Part:
    """In an Expert race the picture is frosted: a rival's half-built figure is half a solution."""
    is_hidden, shot = is_secret(view.state), view.wrong_call

    def paint(ui: Widgets, box: Box) -> None:
        if shot and _fresh_wrong_call(view.state, clock) and (shot.fault_at or not is_hidden):
            draw_shot(ui, picture, shot, box, is_secret=is_hidden)
            return
        picture.draw(ui, image, box, hidden=[Region(0, 0, image.shape[1], image.shape[0])] * is_hidden)
        for player, seat in view.seats.items():
            if not is_hidden:
                picture.pieces(ui, seat, 1)
            picture.tag(ui, seat.seat.region, "", theme.SEAT_COLOURS[player])
            Badge(player, 22).draw(
                ui, Box(picture.box_of(seat.seat.region).clip(picture.box).topleft, (22, 22))
            )
        if is_hidden:
            label = Row(Text(tr("No peeking"), 22, theme.MUTED), fill=theme.NIGHT, pad=(14, 4))
            Column(Row(label)).draw(ui, box)

    return Panel(Drawn(paint), pad=8, grow=1)


def _board(view: GameView, card: Part, *side: Child) -> Part:
    return Row(card, Column(*side, width=400 if has_guides(view) else 292))


def _fresh_wrong_call(state: State, clock: float) -> ev.WrongCall | None:
    return next(
        (call for call in state.race.wrong_calls[-1:] if clock < call.seconds + _WRONG_CALL_SECONDS), None
    )


def _race_words(view: GameView, clock: float) -> tuple[str, str, Colour]:
    state = view.state
    if state.race.paused:
        return (
            tr("Paused"),
            tr("Hands off. A figure that stands when play goes on must be rebuilt."),
            theme.GOLD,
        )
    if call := _fresh_wrong_call(state, clock):
        fault = view.wrong_call.verdict.message if view.wrong_call else wrong_call_words(call)
        if is_secret(state):  # Any other reason names a piece that is out of place, which is a clue.
            is_mirrored = call.reason == Reason.MIRRORED
            fault = tr("That is its mirror image.") if is_mirrored else tr("That is not the figure.")
        return (
            tr("Wrong call!"),
            tr("{name}: {fault}", name=state.names((call.player,)), fault=fault),
            theme.BAD,
        )
    if state.match.together and state.race.leaders:
        waited_for = tuple(player for player in state.builders if player not in state.race.leaders)
        return tr("Help out!"), tr("Still building: {names}", names=state.names(waited_for)), theme.GOOD
    if state.phase is Phase.TRIPLE:
        return tr("Triple!"), tr("Rebuild the square. If yours is standing, break it first."), theme.GOLD
    if players_call(view):
        return tr("Build it!"), tr("When you finish, hands off and press your key."), theme.WHITE
    return tr("Build it!"), tr("When you finish, just take your hands away."), theme.WHITE


def _say(title: str, words: str, colour: Colour = theme.WHITE) -> Part:
    return Panel(Title(title, 40, colour), Text(words, 26, theme.MUTED), pad=12, gap=4, grow=1)
