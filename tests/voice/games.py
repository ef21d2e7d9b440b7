"""Games as lists of events, and what the caller says of them."""

from dataclasses import replace

from referee.cards.card import Deck
from referee.modes.fury.script import script
from referee.modes.fury.view import GameView
from referee.rules.fury import events as ev
from referee.rules.fury.options import Goal, HouseRules, Match, Player, Side
from referee.rules.fury.rules import replay
from referee.rules.fury.state import Phase
from referee.settings import Speech
from referee.voice.narrator import Narrator
from tests.voice.mouths import Transcript

CAT = ev.Dealt("cat", "Cat")


def match_of(*names, together=False, **rules):
    players = tuple(map(Player, names or ("Ana", "Ben")))
    return Match(players, HouseRules(**{"goal": Goal.THREE_CARDS} | rules), seed=1, together=together)


def deal(colour=Deck.RED, side=Side.FAN, card=CAT):
    return [ev.Rolled(colour), ev.SideChosen(side), card]


def won_by(player, colour=Deck.RED, side=Side.FAN):
    return [*deal(colour, side), ev.Finished((player,), 20), ev.MovedOn()]


def view_of(match, log, **seen):
    state = replay(match, log)
    reveal_at = 3.0 if state.phase is Phase.DEAL else None
    return replace(GameView(state, tuple(log), 0.0, {}, True, reveal_at=reveal_at), **seen)


def words_of(view, now=0.0):
    return [line.words for line in script(view, now) if line.words]


def said(match, log):
    """In order, with three seconds after each event."""
    narrator = Narrator(mouth := Transcript())
    for count in range(len(log) + 1):
        view = view_of(match, log[:count])
        for second in range(3):
            narrator.follow(match, script(view, second), 3 * count + second, Speech.EVERYTHING)
    return mouth.said


WHOLE_GAME = [
    ev.FirstRoller(0),
    *won_by(1),
    *deal(Deck.BLUE, Side.EXPERT),
    ev.WrongCall(0, 5, "sticks-out"),
    ev.Paused(6),
    ev.Resumed(),
    ev.Finished((0, 1), 20),
    ev.MovedOn(),
    ev.SideChosen(Side.FAN),
    CAT,
    ev.WrongCall(0, 5, "mirrored"),
    ev.Finished((1,), 20),
    ev.MovedOn(),
    *won_by(1, Deck.GREEN),
]
TRIPLE = [
    ev.FirstRoller(0),
    *won_by(0, Deck.YELLOW),
    *won_by(1, Deck.YELLOW),
    ev.Rolled(Deck.YELLOW),
    ev.TripleCalled(),
    ev.Finished((1,), 9),
    ev.ColourPicked(Deck.GREEN),
]


def phrases():
    return list(dict.fromkeys(said(match_of(), WHOLE_GAME) + said(match_of(), TRIPLE)))
