from referee.modes.fury.regulars import SECTION, Regulars
from referee.records.hall import Board, CardTime
from referee.records.people import Build, Profile
from referee.rules.fury.options import LEVELS, Player
from referee.ui.fury.flow import FuryFlow
from referee.ui.hall import HallScreen
from referee.ui.tournament.entry import EntryScreen
from tests.records.test_people import play, with_zoe
from tests.ui.driver import click, labels, type_text
from tests.ui.proofs import on_show


def test_a_tap_seats_a_remembered_player_at_their_level_and_nobody_sits_twice(app):
    play(app.database, Player("Nord"), Player("Zoé"))
    app.settings.write(SECTION, Regulars(little=("Zoé",)))
    app.push(FuryFlow(app, no_camera=True))
    for label in (
        "Regular",
        "Player 1",
        "Zoé",
        "Change the avatar",
        "rocket",
        "Colour 2",
        "Done",
        "Player 2",
    ):
        click(app, label)
    assert "Nord" in labels(app) and "Zoé" not in labels(app)
    click(app, "Type a name")
    type_text(app, "Al")
    click(app, "Done")
    assert app.screens[-1].lineup.players == (Player("Zoé", handicap=LEVELS["Little"]), Player("Al"))
    assert app.keeper.people.profile("Zoé") == Profile("Zoé", "rocket", 2)


def test_a_tournament_takes_the_same_people_tap_by_tap(app):
    with_zoe(app.database)
    app.settings.write(SECTION, Regulars(little=("Zoë",)))
    app.push(entry := EntryScreen(app, 1, print, "", None))
    for label in ("Players", "Zoë", "Al", "Bo"):
        click(app, label)
    assert app.screens[-1] is entry and entry.draft.names == ("Zoë", "Al", "Bo")
    assert any("Levels count only in Fury" in words for words in on_show(app))


def test_a_name_is_corrected_on_its_page_unless_it_is_taken(app):
    with_zoe(app.database)
    app.push(HallScreen(app))
    for label in ("Players", "Zoë"):
        click(app, label)
    for name, answer in (("bo", "Another player is called Bo."), ("Zoey", "3|Games played")):
        click(app, "Correct a name")
        type_text(app, name)
        click(app, "Done")
        assert answer in "|".join(on_show(app))
        app.screens[-1].back()
        app.tick()
    assert "Zoey" in labels(app) and "Zoë" not in labels(app)


def test_a_profile_shows_a_players_history_sets_their_level_and_forgets_them(saving_app):
    with_zoe((app := saving_app).database).save_build("Zoë", Build("swan", "Swan", 9.0))
    for card, seconds, hinted in (("cat", 8.5, False), ("fox", 3.0, True)):
        app.hall.save_time(Board.REAL_PRACTICE, CardTime("Zoë", card, card.title(), seconds, hinted=hinted))
    app.push(HallScreen(app))
    for label in ("Players", "Zoë", "Regular"):
        click(app, label)
    shown = "|".join(on_show(app))
    assert "3|Games played|2|Games won|3|Cards collected" in shown
    assert "8.5\u00a0s|Best time: Cat" in shown and "2 : 1|Bo|0 : 1|Al" in shown
    assert app.settings.read(SECTION, Regulars()).learner == ("Zoë",)
    for label in ("Forget a person", "Forget them", "OK"):
        click(app, label)
    assert "Bo" in labels(app) and "Zoë" not in labels(app)
