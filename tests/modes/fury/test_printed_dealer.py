from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.cards.card import Deck
from referee.cards.shipped import shipped_deck
from referee.rules.fury import events as ev
from referee.rules.fury.options import Cards
from referee.rules.fury.state import Phase
from referee.simulator.sheets import card_face
from referee.sources.frame import Frame
from tests.modes.fury.party import Party, small_table


@pytest.fixture
def party():
    return Party(small_table(size=(1100, 480), surface="cloth"), cards=Cards.PRINTED)


def hold_up(party, card, seat):
    """So near the camera that its figure is as large as a real one. It hides that seat's pieces."""
    face = card_face(card)
    ink = np.count_nonzero(face.max(axis=2) < 60)
    zoom = party.table.view.unit * (8 / ink) ** 0.5
    face = cv2.resize(face, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    x, y, width, height = party.table.seats[seat].region
    left, top = x + (width - face.shape[1]) // 2, y + (height - face.shape[0]) // 2

    def step(frame):
        image = frame.image.copy()
        image[top : top + face.shape[0], left : left + face.shape[1]] = face
        return party.session.step(Frame(image, frame.time))

    party.step = step


def test_a_game_with_printed_cards_is_played_to_the_end(party):
    for turn, colour in enumerate((*Deck, Deck.BLUE)):
        card, side = shipped_deck(colour)[turn], list(ev.Side)[turn % 2]
        party.choose(colour, side)
        party.wait(0.5)
        assert party.state.phase is Phase.DEAL
        laid_at = party.table.now() + 0.25
        party.table.lay_card(card, side is ev.Side.FAN, laid_at)
        party.until(Phase.RACE)
        assert (party.view.card.id, party.view.running.started_at) == (card.id, laid_at)
        party.players[1].place(card)
        party.until(Phase.RESULT)
        party.do(ev.MovedOn())
    assert (party.state.phase, party.state.winners) == (Phase.OVER, (1,))


def test_a_card_is_never_taken_for_a_build_and_leaves_no_blind_spot(party):
    card = replace(shipped_deck(Deck.RED)[0], name="")
    party.choose()
    party.table.lay_card(card)
    party.until(Phase.RACE)
    party.table.take_card()
    party.players[0].leave(0)
    hold_up(party, card, seat=0)
    party.wait(4)
    assert party.state.phase is Phase.RACE
    party.step = party.session.step
    party.players[0].place(card)
    party.until(Phase.RESULT)
    assert party.state.takers == (0,)


def test_a_printed_card_that_is_already_built_is_refused(party):
    card = shipped_deck(Deck.GREEN)[0]
    party.players[0].place(card)
    party.choose()
    party.table.lay_card(card)
    party.wait(2)
    assert party.state.phase is Phase.DEAL
    assert "already built" in party.view.remarks[-1]


def test_after_a_restart_the_card_on_the_table_is_read_again(party):
    card = shipped_deck(Deck.YELLOW)[0]
    party.choose()
    party.table.lay_card(card)
    party.until(Phase.RACE)
    resumed = Party(party.table, log=party.view.log, cards=Cards.PRINTED)
    resumed.do(ev.SideChosen(ev.Side.FAN))
    resumed.until(Phase.RACE)
    assert (resumed.view.card.id, resumed.state.turn) == (card.id, 0)
