import threading

import pygame
import pytest

from referee.cards import cache
from referee.cards.card import Deck
from referee.cards.library import add_own_card, delete_own_card, load_card, own_cards
from referee.records.hall import Board
from referee.records.transfer import export, restore
from referee.ui import transfer
from referee.ui.preferences import SettingsScreen
from tests.ui.driver import click, labels, press, type_text


@pytest.fixture
def app(saving_app):
    saving_app.push(SettingsScreen(saving_app))
    return saving_app


def test_what_is_exported_is_restored_and_takes_effect_at_once(app, user_folder):
    app.hall.save_run(Board.REAL_RUNS, "North", 1, 5)
    app.toggle_sound()
    click(app, "Export everything")
    click(app, "OK")
    app.hall.delete_entry(1)
    app.toggle_sound()
    click(app, "Restore from an export")
    click(app, next(user_folder.glob("*.zip")).name)
    click(app, "Restore")
    click(app, "OK")
    assert [entry.name for entry in app.hall.top(Board.REAL_RUNS)] == ["North"] and app.speaker.muted
    assert "House rules" in labels(app)


def test_what_could_not_be_carried_over_is_shown(app, user_folder):
    (user_folder / "table.json").write_text("{")
    path = export(app.database)
    for label in ("Restore from an export", path.name, "Restore", "OK"):
        click(app, label)
    assert (app.screens[-1].title, app.screens[-1].message) == (
        "Not carried over",
        "Damaged in the export: table.json.",
    )


def test_a_person_with_no_score_is_forgotten_by_typing_their_name(app):
    app.settings.prefer(player="Quillon")
    for title in ("Forgotten", "Nobody has that name"):
        click(app, "Forget a person")
        type_text(app, "quillon")
        click(app, "Done")
        click(app, "Forget them")
        app.tick()
        assert app.screens[-1].title == title and "Quillon" not in app.settings.path.read_text()
        click(app, "OK")


def test_a_dropped_file_that_is_no_export_is_refused_in_words(app, tmp_path):
    (file := tmp_path / "letter.txt").write_text("Dear all")
    click(app, "Restore from an export")
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(file)))
    click(app, "Restore")
    app.tick()
    assert app.screens[-1].message.startswith("letter.txt is not an export")


def test_a_restore_cannot_be_left_half_way_and_reads_the_new_cards(app, monkeypatch):
    card = add_own_card(load_card("cat"), Deck.RED)
    app.toggle_sound()
    path = export(app.database)
    delete_own_card(card)
    app.toggle_sound()
    may_go_on, app.threaded = threading.Event(), True
    monkeypatch.setattr(transfer, "restore", lambda *given: may_go_on.wait(60) and restore(*given))
    click(app, "Restore from an export")
    click(app, path.name)
    click(app, "Restore")
    pygame.event.post(pygame.Event(pygame.QUIT))
    press(app, pygame.K_ESCAPE)
    waiting = app.screens[-1:]
    may_go_on.set()
    assert waiting and labels(app) == []
    waiting[0]._job.result()
    click(app, "OK")
    assert app.speaker.muted
    monkeypatch.setattr(cache, "read_svg", None)
    assert [each.id for each in own_cards(Deck.RED)] == [card.id]
