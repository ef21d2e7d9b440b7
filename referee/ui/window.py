"""The window, its loop, and the stack of screens that it shows."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path
from typing import Self

import pygame

from referee.language import tr
from referee.settings import Speech
from referee.ui import theme
from referee.ui.display import Display, backdrop
from referee.ui.gamepads import Gamepads
from referee.ui.keyboard import in_latin
from referee.ui.kit import Child, Column, IconButton, Panel, Part, Row, Space, Text, Title, Words
from referee.ui.sounds import Sound, Speaker
from referee.ui.widgets import Action, Control, Widgets
from referee.voice.lines import Line
from referee.voice.narrator import Narrator
from referee.voice.speech_thread import SpeechThread

FRAME_RATE = 40
ARROWS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_FOOT = 580
_TOUCHES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.TEXTINPUT)
_PRESS_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE)


class Screen:
    """One page. Only the top of the stack is updated, drawn and sent input."""

    window: Window
    is_public = False
    """Strangers may use it with nobody in charge. No page over it lets them out, or shows a secret."""
    patience = 120.0
    """Over a public screen, it leaves once nobody has touched it for so many seconds."""

    def enter(self) -> None:
        """It has come to the top: just pushed, or uncovered."""

    def update(self) -> None:
        """Once a frame, before drawing. `window.time` is the clock for animation."""

    def layout(self) -> Part:
        """What is on show. It must change nothing: this also runs between two inputs in one frame."""
        raise NotImplementedError

    def script(self) -> Iterable[Line]:
        """All that there is to say of what is on show. Each line is spoken when it is new."""
        return ()

    def draw(self, ui: Widgets) -> None:
        self.layout().draw(ui, theme.PAGE)

    def handle(self, event: pygame.Event) -> bool:
        """See an event before the controls do, and return True to keep it. `pos` is in stage units."""
        return False

    def drop(self, file: Path) -> None:
        """A file has been dropped on the window."""

    def back(self) -> None:
        """Escape, or the header's arrow."""
        self.window.pop()

    def leave(self, then: Action | None) -> None:
        self.window.pop()
        if then:
            then()

    def may_quit(self) -> bool:
        """Whether the window's close button works."""
        return not self.window.is_public

    def close(self) -> None:
        """It has left the stack: release what it holds."""

    def titled(
        self, title: Words | Part, *body: Child, tools: Iterable[Child] = (), back: bool = True
    ) -> Part:
        """A page: a way back, the title, any `tools`, the sound and full-screen buttons, and the body."""
        window, sign = self.window, "muted" if self.window.speaker.muted else "sound"
        heading = Row(
            back and IconButton(tr("Back"), self.back, icon="left", width=52),
            title if isinstance(title, Part) else Title(title, align="left"),
            Space(),
            *tools,
            not window.is_public and IconButton(tr("Sound"), window.toggle_sound, icon=sign, width=52),
            not window.is_public
            and IconButton(tr("Full screen"), window.toggle_fullscreen, icon="full", width=52),
            gap=10,
            height=54,
        )
        return Column(heading, Column(*body, grow=1))


class Window:
    """`with Window() as window: window.run(screen)`. F11 is full screen; M mutes, if no screen takes it."""

    def __init__(self, size: tuple[int, int] | None = None, fullscreen: bool = False) -> None:
        self.display, self.fullscreen = Display(size, fullscreen), fullscreen
        self._adopt(self.display.surface)
        self.speaker = Speaker()
        self.speech, self.voice = Speech.EVERYTHING, SpeechThread(self.speaker.voice_for)
        self.narrator = Narrator(self.voice)
        self.time = self._touched_at = 0.0
        self.screens: list[Screen] = []
        self.notices: list[str] = []
        self._notice_seconds = 0.0
        self.gamepads = Gamepads()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            self.quit()
        finally:
            self.voice.close()
            self.speaker.close()
            self.display.close()

    @property
    def is_public(self) -> bool:
        return any(screen.is_public for screen in self.screens)

    def push(self, screen: Screen) -> None:
        screen.window = self
        self.screens.append(screen)
        self._enter_top()

    def pop(self) -> None:
        self.screens.pop().close()
        self._enter_top()

    def replace(self, screen: Screen) -> None:
        self.screens.pop().close()
        self.push(screen)

    def quit(self) -> None:
        while self.screens:
            self.screens.pop().close()

    def play(self, sound: Sound, player: int | None = None) -> None:
        self.speaker.play(sound, player, softly=self.voice.has_voice and self.speech is not Speech.OFF)

    def notify(self, message: str) -> None:
        """Show a line over any screen, for long enough to read it."""
        if message not in self.notices:
            self.notices.append(message)

    def toggle_sound(self) -> None:
        self.speaker.muted = not self.speaker.muted

    def toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen
        if self.fullscreen:
            self.display.fill_screen()
        else:
            self.display.leave_full_screen()
        self._adopt(self.display.surface)

    def run(self, screen: Screen | None = None) -> None:
        """Show a screen, or those pushed already, and return once the stack is empty."""
        if screen:
            self.push(screen)
        pace, last = pygame.Clock(), time.monotonic()
        while self.screens:
            now = time.monotonic()
            self.tick(now - last)
            last = now
            pace.tick(FRAME_RATE)

    def tick(self, seconds: float = 1 / FRAME_RATE) -> None:
        """One frame: input, update, draw."""
        self.time += seconds
        self._age_notice(seconds)
        for event in pygame.event.get():
            if self.screens:
                self._dispatch(event)
        if self._is_abandoned():
            self.pop()
        if self.screens:
            self.screens[-1].update()
        if self.screens:
            top, speech = self.screens[-1], Speech.OFF if self.speaker.muted else self.speech
            self.narrator.follow(top, top.script(), self.time, speech)
        self._draw()
        self.display.window.flip()

    def _adopt(self, surface: pygame.Surface) -> None:
        self.ui, self._backdrop = Widgets(surface), backdrop(surface)

    def _is_abandoned(self) -> bool:
        is_over_public = any(screen.is_public for screen in self.screens[:-1])
        return is_over_public and self.time > self._touched_at + self.screens[-1].patience

    def _enter_top(self) -> None:
        self.ui.controls, self._touched_at = [], self.time
        self.ui.drop_focus()
        if self.screens:
            self.screens[-1].enter()

    def _draw(self) -> None:
        surface = self.display.surface
        if surface is not self.ui.surface or surface.size != self._backdrop.size:
            self._adopt(surface)
        if self.screens:
            self.ui.surface.blit(self._backdrop)
            self.ui.controls = []
            self.screens[-1].draw(self.ui)
            self.ui.finish_frame()
        if self.notices:
            self._draw_notice(self.notices[0])

    def _draw_notice(self, words: str) -> None:
        """Far from the title, and above any buttons along the foot of the page."""
        room = theme.PAGE.inflate(-280, 0)
        tops = [each.box.top for each in self.ui.controls if each.box.top > _FOOT]
        room.height = min(tops, default=room.bottom) - theme.GAP - room.top
        notice = Panel(Text(words, 24, theme.INK), fill=theme.PAPER, frame=theme.GOLD)
        Column(notice, place="end").draw(self.ui, room)

    def _age_notice(self, seconds: float) -> None:
        if self.notices:
            self._notice_seconds += min(seconds, 0.25)
            if self._notice_seconds > 2 + len(self.notices[0]) / 15:
                del self.notices[0]
                self._notice_seconds = 0.0

    def _dispatch(self, event: pygame.Event) -> None:
        screen = self.screens[-1]
        if event.type in _TOUCHES:
            self._touched_at = self.time
        if hasattr(event, "pos"):
            x, y = pygame.Vector2(event.pos) * self.display.pixels_a_point
            self.ui.pointer = self.ui.to_stage((x, y))
            event = pygame.Event(event.type, {**event.dict, "pos": self.ui.pointer})
        elif event.type == pygame.KEYDOWN:
            event = in_latin(event)
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            if screen.may_quit():
                self.quit()
        elif event.type == pygame.JOYDEVICEADDED:
            if not self.gamepads.plug(event.device_index):
                self.notify(tr("A gamepad could not be opened. Unplug it and plug it in again."))
        elif event.type == pygame.JOYDEVICEREMOVED:
            self.gamepads.unplug(event.instance_id)
        elif event.type == pygame.DROPFILE:
            screen.drop(Path(event.file))
        elif screen.handle(event):
            return
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.ui.focus_shown = False
            self.ui.drop_focus()
            self._press(self.ui.control_at(event.pos))
        elif event.type == pygame.KEYDOWN:
            self._key(event.key, getattr(event, "mod", 0))

    def _key(self, key: int, modifiers: int) -> None:
        if shortcut := next((control for control in self.ui.controls if control.key == key), None):
            self._press(shortcut)
        elif key in _PRESS_KEYS:
            self._press(self.ui.focused)
        elif key in ARROWS:
            self.ui.move_focus(ARROWS[key])
        elif key == pygame.K_TAB:
            self.ui.step_focus(-1 if modifiers & pygame.KMOD_SHIFT else 1)
        elif key == pygame.K_ESCAPE:
            self.screens[-1].back()
        elif key == pygame.K_F11 and not self.is_public:
            self.toggle_fullscreen()
        elif key == pygame.K_m and not self.is_public:
            self.toggle_sound()

    def _press(self, control: Control | None) -> None:
        if control:
            self.play(Sound.CLICK)
            control.action()
            self._draw()  # the next input must meet the controls as they now are
