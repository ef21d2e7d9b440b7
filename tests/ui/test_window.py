import pygame
import pytest

from referee.errors import DisplayError
from referee.records.database import Database
from referee.settings import Settings
from referee.ui import display
from referee.ui.app import App
from referee.ui.dialogs import Question, TextEntry
from referee.ui.sounds import Sound, Speaker, waveform
from referee.ui.theme import Box
from referee.ui.window import Screen, Window
from tests.ui.driver import click, press, type_text


class Grid(Screen):
    def __init__(self):
        self.pressed = []

    def draw(self, ui):
        self.header(ui, "Grid")
        for index, name in enumerate("abcd"):
            box = Box(300 + index % 2 * 300, 200 + index // 2 * 200, 200, 80)
            action = None if name == "d" else lambda name=name: self.pressed.append(name)
            ui.button(name, box, action, pygame.K_x if name == "c" else None, primary=name == "a")


@pytest.mark.parametrize("size", [(1280, 720), (1024, 1366), (3840, 2160)])
def test_a_button_is_drawn_where_it_is_clicked_at_any_size(size):
    with Window(size) as window:
        window.push(grid := Grid())
        click(window, "b")
        assert grid.pressed == ["b"]
        assert window.ui.scale == pytest.approx(min(size[0] / 1280, size[1] / 720))
        assert window.ui.surface.get_at(window.ui.to_pixels((320, 240)).astype(int).tolist())[0] > 240


def test_the_layout_follows_a_resized_surface(app):
    app.push(grid := Grid())
    pygame.display.set_mode((1920, 1200), pygame.RESIZABLE)
    click(app, "c")
    assert (app.ui.scale, grid.pressed) == (1.5, ["c"])


def test_the_keyboard_alone_reaches_every_control_that_is_not_greyed_out(app):
    app.push(grid := Grid())
    press(app, pygame.K_RETURN, pygame.K_RIGHT, pygame.K_SPACE, pygame.K_TAB, pygame.K_RETURN, pygame.K_x)
    assert grid.pressed == ["a", "b", "c", "c"]
    reached = set()
    for _ in range(6):
        press(app, pygame.K_TAB)
        reached.add(app.ui.focused.label)
    assert reached == {"Back", "Sound", "Full screen", "a", "b", "c"}
    press(app, pygame.K_ESCAPE)
    assert not app.screens


def test_two_presses_in_one_frame_answer_a_question_once(app):
    answers = []
    app.push(grid := Grid())
    app.push(Question("Sure?", "", [("Yes", lambda: answers.append(1))]))
    app.tick()
    for _ in range(2):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_RETURN))
    app.tick()
    assert (answers, app.screens) == ([1], [grid])


def test_text_is_entered_by_keyboard_or_by_mouse(app):
    names = []
    app.push(TextEntry("Name", "Player 1", names.append, limit=4))
    type_text(app, "李明 Zoë")
    press(app, pygame.K_m, pygame.K_BACKSPACE, pygame.K_RETURN)
    app.push(TextEntry("Name", "Player 1", names.append))
    for label in ("J", "O", "E", "Erase", "Done"):
        click(app, label)
    assert (names, app.speaker.muted) == (["李明", "Jo"], False)


def test_muting_and_full_screen_are_remembered(app):
    app.push(Grid())
    press(app, pygame.K_m, pygame.K_F11)
    with App(Settings(), Database()) as later:
        assert later.speaker.muted and later.fullscreen
        assert later.ui.surface.size == pygame.display.get_desktop_sizes()[0]


def test_with_no_audio_device_it_plays_on_in_silence(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    speaker = Speaker()
    speaker.play(Sound.WIN)
    assert not speaker.is_present


def test_a_muted_speaker_plays_nothing(app):
    app.toggle_sound()
    app.play(Sound.WIN)
    assert not pygame.mixer.get_busy()
    app.toggle_sound()
    app.play(Sound.WIN)
    assert pygame.mixer.get_busy()


@pytest.mark.parametrize("sound", Sound)
def test_each_sound_is_audible_and_ends_without_a_click(sound):
    wave = waveform(sound)
    assert abs(wave).max() > 5000 and abs(wave[-5:]).max() < 50


def test_with_no_screen_there_is_one_clear_line(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    assert not display.has_display()
    with pytest.raises(DisplayError, match="no screen"):
        Window()
