import pygame

from referee.cards.card import Deck
from referee.rules.fury import events as ev
from referee.rules.fury.state import Phase
from referee.ui.fury.flow import FuryFlow
from tests.ui.driver import click, press, tick_until
from tests.ui.fury.family import reach, set_up, start_race
from tests.ui.proofs import on_show, proofread


def test_a_card_is_cleared_only_when_the_last_has_built_it(app):
    table = set_up(app, together=True, seed=3)
    click(app, "Start")
    click(app, "Player 1")
    card, game = start_race(app, "Expert"), app.screens[-1]
    table.players[1].place(card)
    tick_until(app, lambda: game.view.state.race.leaders, 20)
    table.players[1].scatter(0)  # To go and help.
    press(app, pygame.K_p, pygame.K_p)
    assert game.view.state.phase is Phase.RACE and "Still building: Player 1" in on_show(app)
    proofread(app, "GameScreen-together")
    table.players[0].place(card, at=table.now() + 2)
    view = reach(app, Phase.RESULT)
    assert view.state.takers == (0, 1) and view.photos.shots.keys() == {0, 1}
    proofread(app, "GameScreen-together-cleared")


def test_with_no_camera_the_clock_can_win(app):
    app.push(FuryFlow(app, no_camera=True, together=True))
    app.tick()
    proofread(app, "NamesScreen-together")
    click(app, "Start")
    click(app, "Player 1")
    game = app.screens[-1]
    for life in range(3):
        game.session.do(ev.Rolled(Deck.RED))
        game.session.do(ev.SideChosen(ev.Side.FAN))
        tick_until(app, lambda: game.view.running, 9, 1)
        for key, answer in ((pygame.K_z, "Wrong"), (pygame.K_z, "Right")):
            press(app, key)
            click(app, answer)
        tick_until(app, lambda: game.view.state.phase is Phase.RESULT, 22, 9)
        assert (game.view.state.race.seconds, len(game.view.state.lost)) == (180, life + 1)
        game.session.do(ev.MovedOn())
    press(app, pygame.K_u)
    proofread(app, "GameScreen-together-lost")
    proofread(app, "OverruleScreen-together", game._open_overrule)
    click(app, "See the winner")
    assert "The clock wins this time" in on_show(app)
