from dataclasses import replace
from types import SimpleNamespace

import pytest

from referee import language
from referee.cards.card import Deck
from referee.judging import wording
from referee.judging.verdict import Reason
from referee.modes.fury.photos import FinishPhotos
from referee.records.export import duration
from referee.rules.fury import events as ev
from referee.rules.fury.options import LEVELS, Goal, Player, Side
from referee.table.reports import SeatReport, SeatState
from referee.voice.lines import spoken
from tests.voice.games import TRIPLE, WHOLE_GAME, deal, match_of, phrases, said, view_of, won_by, words_of

START = [ev.FirstRoller(0)]


def test_a_whole_game_is_called_in_order():
    assert " | ".join(said(match_of(), WHOLE_GAME)) == (
        "Whose birthday is nearest? | Ana to roll. | Red. Ana, pick a side. | Fan. | 2. | 1. | Go! | "
        "Ben wins the card. | Ben: 1 card. | "
        "Ben to roll. | Blue. Ben, pick a side. | Expert. | 2. | 1. | Go! | "
        "Ana: wrong call. | Paused. | Go! | "
        "Dead heat: Ana and Ben. | A new card decides. | Ben: 1 card. | "
        "Blue. Ben, pick a side. | Fan. | 2. | 1. | Go! | "
        "Ana: wrong call. This is the card's mirror image. Build it facing the other way. | "
        "Ben wins the card. | Ben: 2 cards. | Match point: Ben. | "
        "Ana to roll. | Green. Ana, pick a side. | Fan. | 2. | 1. | Go! | "
        "Ben wins the card. | Ben: 3 cards. | Ben wins the game!"
    )


def test_a_triple_is_called():
    assert said(match_of(), TRIPLE)[-5:] == [
        "Yellow. Three in a row! Anyone may call it.",
        "Triple! Build the square.",
        "Ben wins the Triple.",
        "Ben, pick the colour.",
        "Green. Ana, pick a side.",
    ]


def test_an_overrule_and_its_undoing_are_called():
    log = [*START, *deal(), ev.Finished((1,), 20), ev.Awarded(0), ev.Undone()]
    calls = [words for words in said(match_of(), log) if "the card" in words.lower()]
    assert calls == ["Ben wins the card.", "The card goes to Ana.", "Ben wins the card."]


def test_the_margin_is_said_once_the_rival_has_finished():
    view = view_of(match_of(), [*START, *deal(), ev.Finished((1,), 20)])
    assert words_of(replace(view, photos=FinishPhotos(behind={1: 0, 0: 1.5})))[1] == "Won by 1.5 seconds."


def test_rainbow_counts_colours():
    log = [*START, *won_by(0), *won_by(1, Deck.BLUE), *won_by(0)[:-1]]
    assert said(match_of(goal=Goal.RAINBOW), log)[-1] == "Ana: 1 colour, Ben: 1 colour."


def test_someone_with_extra_seconds_is_urged_on():
    match = replace(match_of(), players=(Player("Ana"), Player("Ben", handicap=LEVELS["Little"])))
    assert said(match, [*START, *deal(), ev.TookLead((0,), 9)])[-2:] == [
        "Ana is done.",
        "There is still time!",
    ]


def test_a_table_that_plays_together_is_one_side():
    match = match_of(together=True)
    cleared = [*deal(), ev.TookLead((1,), 9), ev.Finished((0, 1), 20), ev.MovedOn()]
    heard = said(match, [*START, *cleared, *deal(), ev.Unclaimed(150), ev.MovedOn(), *cleared, *cleared])
    assert [words for words in heard if words.startswith(("Ben is", "Every", "The", "Match", "You"))][:3] == [
        "Ben is done.",
        "Everyone built it!",
        "The clock takes this card.",
    ]
    assert {"1 card cleared.", "2 hearts left.", "Match point!", "You beat the clock!"} <= {*heard}
    racing = view_of(match, [*START, *deal()], running=SimpleNamespace(reading=lambda now: now))
    assert [words_of(racing, now)[1:] for now in (169, 170.5, 175)] == [[], ["10 seconds left."], []]


def stopped_with(side, reason, message, card=("cat", "Cat")):
    """Ana has made a wrong call, and Ben has been waiting for the referee's."""
    verdict = SimpleNamespace(reason=reason, message=str(message), closeness=0.9, accepted=False)
    seat = SeatReport(None, SeatState.BUILDING, None, verdict, 9, moved_at=5)
    log = [*START, *deal(side=side, card=ev.Dealt(*card)), ev.WrongCall(0, 8, reason)]
    clock = SimpleNamespace(started_at=0, reading=lambda now: now)
    return words_of(view_of(match_of(), log, time=9, seats={1: seat}, running=clock), 9)


def test_a_nearly_right_build_is_told_what_is_wrong():
    heard = stopped_with(Side.FAN, Reason.STICKS_OUT, wording.LOOSE)
    assert heard[-1] == "Ben: The pieces lie too loosely. Push them together."


@pytest.mark.parametrize("reason", [each for each in Reason if each is not Reason.CORRECT])
def test_an_expert_race_sounds_the_same_whatever_the_card_and_the_fault(reason):
    heard = stopped_with(Side.EXPERT, reason, wording.REASONS[reason], (reason, reason.title()))
    assert heard == ["Go!", "Ana: wrong call.", "Ben: Not quite."]


def test_a_name_cannot_steer_the_voice():
    heard = said(match_of("[[volm 0]]Al", "<silence/>Bo"), [*START, *won_by(1, Deck.BLUE)])
    assert (heard[1], heard[-1]) == ("volm 0 Al to roll.", "silence Bo to roll.")


@pytest.mark.parametrize("code", ["de", "es", "fr", "zh_Hans"])
def test_it_speaks_the_screens_language(code):
    english = {*phrases()}
    language.use(code)
    assert {*phrases()} & english <= {"1.", "2.", "Fan.", "Expert."}


@pytest.mark.parametrize(
    ("code", "seconds", "words"),
    [("en", 1, "1 second."), ("en", 65.3, "1 minute 5 seconds."), ("de", 12.5, "12,5 Sekunden.")],
)
def test_a_time_is_said_in_words(code, seconds, words):
    language.use(code)
    assert spoken(duration(seconds)) == words
