"""A figure made at the table, and the keepsake at the end."""

import numpy as np
import pygame
import pytest
from PIL import Image

from referee.cards.card import Deck
from referee.cards.library import load_card, own_cards
from referee.cards.shipped import shipped_deck
from referee.judging.verdict import Reason, Verdict
from referee.modes.fury.live import NoCamera
from referee.modes.fury.photos import Shot
from referee.modes.fury.session import GameSession
from referee.rules.fury import events as ev
from referee.rules.fury.options import Cards, Goal, HouseRules, Match, Player
from referee.rules.fury.state import Phase
from referee.ui import theme
from referee.ui.fury.keepsake import cut_out
from tests.modes.fury.party import Party, small_table
from tests.rules.fury.test_rules import deal
from tests.ui.driver import click, labels, press, tick_until, type_text
from tests.ui.fury.test_proofs import PLAYERS, show
from tests.ui.proofs import on_show, proofread

NAMES = ("Left", "Right", "Zoë", "Our figure")


def test_the_others_race_for_a_players_figure_and_only_a_press_saves_the_keepsake(app, user_folder):
    party = Party(small_table(size=(960, 440)), goal=Goal.THREE_CARDS, cards=Cards.SHIPPED)
    (maker, rival), game, figure = party.players, show(app, party.table, party.session), load_card("rabbit")
    click(app, "Our own figure")
    maker.scatter(0)
    click(app, "That is my figure")
    app.tick()
    assert "That makes no card" in on_show(app) and not user_folder.joinpath("decks").exists()
    click(app, "OK")
    maker.place(figure)
    app.tick()
    for label in ("That is my figure", "Turn the figure", "The card's name"):
        click(app, label)
    type_text(app, "Zoë")
    for label in ("Done", "Add it"):
        click(app, label)
    app.tick()
    proofread(app, "GameScreen-own-figure", known=NAMES)
    rival.place(figure)  # A copy that stands ready must not win.
    click(app, "Expert")
    party.until(Phase.RACE)
    party.wait(2)
    assert party.view.card == own_cards(Deck.BLUE)[0] and party.state.phase is Phase.RACE
    resumed = GameSession(party.state.match, list(party.session.seats.values()), log=party.view.log)
    assert resumed.view.card.name == "Zoë" and resumed.state.builders == (1,)

    rival.scatter(0)
    party.wait(1)
    for count in range(3):
        rival.place(party.deal(Deck.RED) if count else figure)
        tick_until(app, lambda: game.view.state.phase is Phase.RESULT, 20)
        assert party.state.takers == (1,)
        party.do(ev.MovedOn())
        app.tick()
    proofread(app, "GameScreen-keepsake", known=NAMES)
    assert not list(user_folder.rglob("*.png"))
    press(app, pygame.K_k)
    (saved,) = user_folder.glob("*.png")
    with Image.open(saved) as picture:
        pixels = np.asarray(picture.convert("RGB"), float).reshape(-1, 3)
    # Each of the seven real pieces shows, in its own colour.
    assert all((np.abs(pixels - colour[::-1]).max(axis=1) < 40).sum() > 900 for colour in rival.look.colours)


@pytest.mark.parametrize("rules", [{"cards": Cards.PRINTED}, {"players": ()}])
def test_it_needs_a_card_on_screen_and_someone_to_race(app, rules):
    party = Party(cards=rules.get("cards", Cards.ALL_DECKS))
    if "players" in rules:
        party.do(ev.SatOut(1))
    show(app, party.table, party.session)
    app.tick()
    assert "Roll the die" in labels(app) and "Our own figure" not in labels(app)


def test_a_build_is_cut_out_from_whatever_is_round_it_or_shows_through_it():
    face, piece = (90, 140, 200), (200, 0, 0)
    image = np.full((400, 400, 3), face, np.uint8)
    image[90:310, 90:310], image[160:240, 160:240] = piece, face
    rings = tuple(np.array([(a, a), (b, a), (b, b), (a, b)], float) for a, b in ((100, 300), (150, 250)))
    pixels = cut_out(Shot(image, Verdict(Reason.CORRECT, "", outline=rings))).reshape(-1, 3)
    assert {piece, theme.PAPER[::-1]} <= set(map(tuple, pixels.tolist()))
    assert pixels[:, 0].min() == piece[0]


def test_the_keepsake_has_room_for_a_long_game(app):
    log, players = [ev.FirstRoller(0)], tuple(Player(each.name) for each in PLAYERS)
    for turn, card in enumerate(shipped_deck(Deck.BLUE)[:17]):
        log += [*deal(Deck.BLUE, card.id), ev.Awarded(turn % 4), ev.MovedOn()]
    show(app, NoCamera(lambda: app.time), GameSession(Match(players, HouseRules(), 1), (), log=log))
    proofread(app, "GameScreen-long-keepsake", known=[player.name for player in PLAYERS])
