import pygame
import pytest

from referee.errors import DisplayError
from referee.records.database import Database
from referee.settings import Settings
from referee.ui import display
from referee.ui.app import App
from referee.ui.cafe.staff_key import StaffKey
from referee.ui.dialogs import Question
from referee.ui.keyboard import in_latin
from referee.ui.kit import Button
from referee.ui.name_entry import NameEntry
from referee.ui.sounds import Sound, Speaker, waveform
from referee.ui.theme import PAGE, Box
from referee.ui.window import Screen, Window
from tests.ui.driver import click, press, type_text
from tests.ui.pads import plug_pad


class Grid(Screen):
    def __init__(self):
        self.pressed = []

    def draw(self, ui):
        self.titled("Grid").draw(ui, PAGE)
        for index, name in enumerate("abcd"):
            box = Box(300 + index % 2 * 300, 200 + index // 2 * 200, 200, 80)
            action = None if name == "d" else lambda name=name: self.pressed.append(name)
            Button(name, action, pygame.K_x if name == "c" else None, primary=name == "a").draw(ui, box)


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
    app.display.window.size = (1920, 1200)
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
    app.push(NameEntry("Name", "Player 1", names.append, limit=4))
    type_text(app, "李明 Zoë")
    press(app, pygame.K_m, pygame.K_BACKSPACE, pygame.K_RETURN)
    app.push(NameEntry("Name", "Player 1", names.append))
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


def test_each_player_has_a_sound_of_their_own():
    assert len({waveform(Sound.DONE, player).tobytes() for player in (None, 0, 1, 2, 3)}) == 5


def test_a_pad_stays_with_its_player_while_another_sleeps(app, monkeypatch):
    app.push(Grid())

    def player(instance):
        return app.gamepads.player(pygame.Event(pygame.JOYBUTTONDOWN, instance_id=instance, button=3), 4)

    plug_pad(app, monkeypatch, 7, "blue")
    assert player(7) == 3
    plug_pad(app, monkeypatch, 8, "red")
    plug_pad(app, monkeypatch, 9, "green")
    for instance in (7, 8):
        pygame.event.post(pygame.Event(pygame.JOYDEVICEREMOVED, instance_id=instance))
    app.tick()
    assert [player(7), player(9)] == [None, 2]
    plug_pad(app, monkeypatch, 10, "red")
    plug_pad(app, monkeypatch, 11, "blue")
    assert [player(11), player(10), player(9)] == [0, 1, 2]


def test_a_pad_that_cannot_be_opened_gets_a_notice(app):
    app.push(Grid())
    pygame.event.post(pygame.Event(pygame.JOYDEVICEADDED, device_index=pygame.joystick.get_count()))
    app.tick()
    assert "could not be opened" in app.notices[0]


@pytest.mark.parametrize(
    ("typed", "place", "meant"),
    [("й", "Q", "q"), (";", "Q", "q"), ("ω", "V", "v"), ("a", "Q", "a"), ("&", "1", "1")],
    ids=["Russian", "Greek sign", "Greek letter", "French letter", "French digit"],
)
def test_a_key_works_on_any_layout(app, typed, place, meant):
    scancode = getattr(pygame, f"KSCAN_{place}")
    event = in_latin(pygame.Event(pygame.KEYDOWN, key=ord(typed), scancode=scancode, mod=pygame.KMOD_LCTRL))
    assert event.key == ord(meant)
    assert StaffKey.parse(f"ctrl+{meant}").is_pressed(event)
    assert StaffKey.parse(f"ctrl+{typed}").is_pressed(event)


def test_text_input_is_on_only_in_a_field(monkeypatch):
    changes = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: changes.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: changes.append("off"))
    with Window((320, 180)) as window:
        assert changes == ["off"]
        window.push(NameEntry("Name", "", print))
        window.pop()
    assert changes == ["off", "on", "off"]


def test_on_a_dense_screen_a_click_in_points_meets_a_button_drawn_in_pixels(app, monkeypatch):
    monkeypatch.setattr(display.Display, "surface", pygame.Surface((2560, 1440)))
    app.push(grid := Grid())
    app.tick()
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(700, 240), button=1))
    app.tick()
    assert (app.ui.scale, grid.pressed) == (2, ["b"])
