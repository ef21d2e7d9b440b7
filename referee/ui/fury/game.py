"""The scoreboard. It draws the session's latest view, and posts people's moves to the vision thread."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from referee.modes.fury.session import GameSession
from referee.rules.fury import events as ev
from referee.rules.fury.options import Goal
from referee.rules.fury.rules import allows
from referee.rules.fury.state import Phase
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.confetti import draw_confetti
from referee.ui.dialogs import Question
from referee.ui.fury import racing, turn
from referee.ui.fury.die import ROLL_SECONDS
from referee.ui.fury.photo_finish import draw_result
from referee.ui.fury.players import CLAIM_KEYS, draw_players
from referee.ui.fury.winner import draw_winner
from referee.ui.picture import PictureView
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen

_SOUNDS: dict[type, Sound] = {
    ev.Rolled: Sound.ROLL,
    ev.TripleCalled: Sound.TRIPLE,
    ev.Dealt: Sound.GO,
    ev.Finished: Sound.DONE,
    ev.Awarded: Sound.DONE,
    ev.WrongCall: Sound.WRONG,
    ev.Unclaimed: Sound.WRONG,
}


class GameScreen(Screen):
    """It leaves the source open. `step` takes each frame in the session's place, to make moves as well.

    `again` offers another game; without it, this one is only being watched. `reseat` returns to set-up.
    """

    def __init__(
        self,
        app: App,
        source: Source,
        session: GameSession,
        step: Callable[[Frame], object] | None = None,
        again: Action | None = None,
        reseat: Action | None = None,
        title: str | None = None,
    ) -> None:
        self.app, self.session, self.view = app, session, session.view
        self._again, self._reseat = again, reseat
        self._title = title or (
            "Rainbow" if session.state.match.rules.goal is Goal.RAINBOW else "First to five"
        )
        self._table, self._photo = PictureView(), PictureView()
        self._seen_at: dict[type, float] = {}
        self._facing = False
        self._count = 0
        self._now = source.now()
        self.vision = VisionThread(source, step or session.step, app.threaded)

    def close(self) -> None:
        self.vision.call(self.session.pause)
        self.vision.stop()

    def update(self) -> None:
        self.vision.poll()
        if not self.vision.source.is_connected and not self.view.camera_lost:
            self.vision.call(self.session.lose_camera)
        before, self.view, self._now = self.view, self.session.view, self.vision.source.now()
        for event in self.view.log[len(before.log) :]:
            self._seen_at[type(event)] = self.app.time
            if sound := Sound.WIN if self.view.state.phase is Phase.OVER else _SOUNDS.get(type(event)):
                self.app.play(sound)
        if self.view.remark and self.view.remark != before.remark:
            self.app.notify(self.view.remark.text)
        if self.view.save_fault and self.view.save_fault != before.save_fault:
            self.app.notify(self.view.save_fault)
        self._tick_countdown()

    def handle(self, event: pygame.Event) -> bool:
        """A gamepad button is a player's key. So that it can be shouted, any player's key calls a Triple."""
        if event.type == pygame.JOYBUTTONDOWN:
            if (player := self.app.gamepads.player(event, len(self.view.state.seats))) is not None:
                self._claim(player)
        elif event.type == pygame.KEYDOWN and event.key in CLAIM_KEYS and self.view.state.triple_open:
            self._claim(CLAIM_KEYS.index(event.key))
        return False

    def back(self) -> None:
        if self.view.state.phase is Phase.OVER or self._again is None:
            self.app.pop()
            return
        if self.view.state.phase is Phase.DEAL:
            self._do(ev.Undone())
        self.vision.call(self.session.pause)
        words = "It is saved, so you can resume it later." if self.session.is_saved else "It is not saved."
        answers: list[tuple[str, Action | None]] = [("Keep playing", None), ("Leave", self.app.pop)]
        if self._reseat:
            words += "\nHas the camera moved? Fix the table and play on."
            answers.insert(1, ("Fix the table", partial(self._go, self._reseat)))
        self.app.push(Question("Leave this game?", words, answers))

    def draw(self, ui: Widgets) -> None:
        state = self.view.state
        if state.phase is Phase.OVER:
            self._draw_ending(ui)
            return
        self.header(ui, self._title)
        self._draw_board(ui)
        draw_players(ui, self.view, self.view.clock(self._now), self._do, self._claim)
        self._draw_last_word(ui)
        if self.vision.ended:
            _banner(ui, "The recording has ended", "Press Esc to close it.")
        elif self.view.camera_lost:
            _banner(ui, "The camera is not answering", "The clock has stopped. Plug it back in to play on.")

    def _draw_board(self, ui: Widgets) -> None:
        view, state = self.view, self.view.state
        image = self.vision.frame.image if self.vision.frame else None
        match state.phase:
            case Phase.BIRTHDAY:
                turn.draw_birthday(ui, state, self._do)
            case Phase.ROLL:
                turn.draw_roll(ui, state, partial(self.vision.call, self.session.roll), self._do)
            case Phase.SIDE if self._since(ev.Rolled) < ROLL_SECONDS:
                turn.draw_rolling(ui, state, self._since(ev.Rolled) / ROLL_SECONDS)
            case Phase.SIDE:
                turn.draw_side(ui, state, self._facing, self._set_facing, self._do)
            case Phase.DEAL:
                racing.draw_countdown(ui, view, self._now)
                racing.draw_table(ui, view, self._table, image)
            case Phase.RACE | Phase.TRIPLE:
                racing.draw_race(
                    ui, view, view.clock(self._now), self._since(ev.Dealt) / racing.FLIP_SECONDS, image
                )
                racing.draw_table(ui, view, self._table, image)
            case Phase.COLOUR:
                draw_result(ui, view, self._photo)
                turn.draw_colours(ui, state, self._do)
            case Phase.RESULT:
                draw_result(ui, view, self._photo)
                label = "See the winner" if state.winners else "Next card"
                move_on = partial(self._do, ev.MovedOn())
                ui.button(label, turn.line(596, 88, 420), move_on, primary=True, size=theme.LARGE)

    def _draw_last_word(self, ui: Widgets) -> None:
        state = self.view.state
        pause, skip, undo = theme.columns(Box(562, 16, 560, 50), 3, 10)
        if state.is_racing and state.race.paused:
            resume = None if self.view.camera_lost else self._offer(ev.Resumed())
            ui.button("Resume", pause, resume, pygame.K_p, primary=True, size=23)
        else:
            action = partial(self.vision.call, self.session.pause) if state.is_racing else None
            ui.button("Pause", pause, action, pygame.K_p, size=23)
        ui.button("Skip card", skip, self._offer(ev.Skipped()), pygame.K_s, size=23)
        ui.button("Undo", undo, self._offer(ev.Undone()), pygame.K_u, size=23)

    def _draw_ending(self, ui: Widgets) -> None:
        draw_confetti(ui, self.app.time)
        self.header(ui, "", back=False)
        draw_winner(ui, self.view.state)
        undo, again, leave = theme.columns(Box(200, 616, 880, 76), 3)
        ui.button("Undo", undo, self._offer(ev.Undone()), pygame.K_u)
        if self._again:
            ui.button("Play again", again, partial(self._go, self._again), primary=True)
        ui.button("Finish", leave, self.back, primary=not self._again)

    def _since(self, kind: type) -> float:
        return self.app.time - self._seen_at.get(kind, -math.inf)

    def _tick_countdown(self) -> None:
        reveal_at = self.view.reveal_at if self.view.state.phase is Phase.DEAL else None
        count = 0 if reveal_at is None else math.ceil(reveal_at - self._now)
        if count != self._count and count > 0:
            self.app.play(Sound.TICK)
        self._count = count

    def _offer(self, event: ev.Event) -> Action | None:
        return partial(self._do, event) if allows(self.view.state, event) else None

    def _do(self, event: ev.Event) -> None:
        self.vision.call(partial(self.session.do, event))

    def _claim(self, player: int) -> None:
        if self.view.state.triple_open:
            self._do(ev.TripleCalled())
        else:
            self.vision.call(partial(self.session.claim, player, self.vision.source.now()))

    def _set_facing(self, facing: bool) -> None:
        self._facing = facing

    def _go(self, then: Action) -> None:
        self.app.pop()
        then()


def _banner(ui: Widgets, title: str, words: str) -> None:
    ui.panel(turn.line(290, 190, 820), theme.PAPER, 22)
    ui.text(title, turn.line(312, 76, 780), theme.TITLE, theme.INK, bold=True)
    ui.text(words, turn.line(394, 56, 780), 28, theme.INK)
