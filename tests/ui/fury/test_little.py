"""Help that belongs to one player."""

from dataclasses import replace

import pygame

from referee.cards.card import Deck
from referee.modes.fury.live import NoCamera
from referee.modes.fury.session import GameSession
from referee.rules.fury import events as ev
from referee.rules.fury.options import LEVELS, HouseRules, Match, Penalty, Player
from referee.rules.fury.state import Phase
from referee.simulator.arranging import Mistake
from tests.modes.fury.party import Party, small_table
from tests.ui.driver import click, press, tick_until
from tests.ui.fury.test_proofs import show
from tests.ui.proofs import on_show, proofread

OWLS, ZOE = Player("Owls"), Player("Zoë", handicap=LEVELS["Little"])
NAMES = ("Owls", "Zoë", "Nord")


def test_a_child_has_a_guide_on_the_expert_side_and_wins_with_the_mirror_image_as_the_pieces_tick_in(app):
    party = Party(small_table(size=(960, 440)), (OWLS, ZOE))
    party.choose(Deck.GREEN, ev.Side.EXPERT)
    party.until(Phase.RACE)
    card, (big, child), game = party.view.card, party.players, show(app, party.table, party.session)
    big.place(card, mistake=Mistake.MIRRORED)
    child.scatter(0)
    party.wait(2)
    app.tick(1)
    assert not party.state.race.leaders and list(game.view.guides) == [1]
    assert "Everyone can see this guide" in on_show(app)
    proofread(app, "GameScreen-guide", known=NAMES)
    big.place(card)
    child.build(card, 9, mistake=Mistake.MIRRORED)
    tick_until(app, lambda: game.view.guides[1].guide.count >= 4, 50)
    assert game.view.guides[1].card is card.mirrored and "There is still time!" in on_show(app)
    proofread(app, "GameScreen-chase", known=NAMES)
    party.until(Phase.RESULT)
    assert party.state.takers == (1,)


def test_only_a_childs_wrong_call_costs_nothing(app):
    players = OWLS, ZOE, replace(ZOE, name="Nord")
    for penalty in (Penalty.LOSE_CARD, Penalty.SIT_OUT, Penalty.WAIT):
        session = GameSession(Match(players, HouseRules(wrong_call=penalty), 1), ())
        show(app, NoCamera(lambda: app.time), session)
        session.do(ev.FirstRoller(0))
        for winner in (0, 1, None):
            for event in (ev.Rolled(Deck.RED), ev.SideChosen(ev.Side.EXPERT), ev.Dealt("house", "House")):
                session.do(event)
            if winner is not None:
                session.do(ev.Awarded(winner))
                session.do(ev.MovedOn())
        session.do(ev.Undone())
        session.do(ev.SideChosen(ev.Side.EXPERT))
        tick_until(app, lambda session=session: session.view.running, 9, 1)
        for key in (pygame.K_z, pygame.K_v):
            press(app, key)
            click(app, "Wrong")
        state = session.state
        assert [len(state.hand(p)) == 1 and not state.barred_until(p) for p in (0, 1)] == [False, True]
    press(app, pygame.K_n)
    proofread(app, "GameScreen-guides-with-no-camera", known=NAMES)
