"""The scoreboard. It draws the session's latest view, and posts people's moves to the vision thread."""

import math
from collections.abc import Callable
from functools import partial

import pygame

from referee.errors import StorageError
from referee.modes.fury.live import LiveGame, NoCamera
from referee.modes.fury.session import GameSession
from referee.records.wrong_calls import CLIP, Dispute, save_dispute
from referee.rules.fury import events as ev
from referee.rules.fury.options import Goal
from referee.rules.fury.rules import allows
from referee.rules.fury.state import Phase
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.camera_lost import CAMERA_CURE, CAMERA_LOST
from referee.ui.confetti import draw_confetti
from referee.ui.dialogs import Question
from referee.ui.fury import racing, turn
from referee.ui.fury.announcer import Announcer
from referee.ui.fury.die import ROLL_SECONDS
from referee.ui.fury.no_camera import draw_ruling
from referee.ui.fury.photo_finish import PhotoFinish
from referee.ui.fury.players import CLAIM_KEYS, draw_offer, draw_players
from referee.ui.fury.roster import RosterScreen
from referee.ui.fury.winner import draw_winner
from referee.ui.picture import PictureView
from referee.ui.saved_file import saved
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen

_TITLES = {
    Goal.THREE_CARDS: "First to three",
    Goal.FIVE_CARDS: "First to five",
    Goal.SEVEN_CARDS: "First to seven",
    Goal.RAINBOW: "Rainbow",
}
_NOT_SENT = "Nothing has been sent. Watch the clip before you share it."


class GameScreen(Screen):
    """It leaves the source open. `step` takes each frame in the session's place, to make moves as well.

    Without `live`, the game is only being watched. `again` offers another, and `reseat` returns to set-up.
    `remember` is run when the players have changed, or the screen closes.
    """

    def __init__(
        self,
        app: App,
        source: Source,
        session: GameSession,
        step: Callable[[Frame], object] | None = None,
        *,
        live: LiveGame | None = None,
        again: Action | None = None,
        reseat: Action | None = None,
        remember: Action = lambda: None,
        title: str | None = None,
    ) -> None:
        self.app, self.session, self.view, self.live = app, session, session.view, live
        self._again, self._reseat, self._remember = again, reseat, remember
        self._title = title or _TITLES[session.state.match.rules.goal]
        self._table, self._photo_finish = PictureView(), PhotoFinish(partial(self._hold, True))
        self.announcer = Announcer(app)
        self._facing = self._is_covered = self._has_offer = False
        self._now = source.now()
        self.vision = VisionThread(
            source,
            step or session.step,
            session.lose_camera,
            app.threaded and not isinstance(source, NoCamera),
        )

    def enter(self) -> None:
        if self._is_covered:
            self._is_covered = False
            self._hold(False)

    def close(self) -> None:
        self.vision.call(self.session.pause)
        self.vision.stop()
        self._remember()

    def update(self) -> None:
        self.vision.poll()
        before, self.view, self._now = self.view, self.session.view, self.vision.source.now()
        self.announcer.follow(before, self.view, self._now)
        if self.view.state.phase is not Phase.RESULT:
            self._photo_finish.steps_back = 0
        if self.view.seats.keys() != before.seats.keys():
            self._remember()
        had_offer, self._has_offer = self._has_offer, bool(self.live and self.live.lookout.offer)
        if self._has_offer and not had_offer:
            self.app.play(Sound.READY)
        if self.view.remark and self.view.remark != before.remark:
            self.app.notify(self.view.remark.text)
        if self.view.save_fault and self.view.save_fault != before.save_fault:
            self.app.notify(self.view.save_fault)

    def handle(self, event: pygame.Event) -> bool:
        """A gamepad button is a player's key. So that it can be shouted, any player's key calls a Triple."""
        if event.type == pygame.JOYBUTTONDOWN:
            if (player := self.app.gamepads.player(event, len(self.view.state.seats))) is not None:
                self._claim(player)
        elif event.type == pygame.KEYDOWN and event.key in CLAIM_KEYS and self.view.state.triple_open:
            self._claim(CLAIM_KEYS.index(event.key))
        return False

    def back(self) -> None:
        if self.view.state.phase is Phase.OVER or self.live is None:
            self.app.pop()
            return
        self.vision.call(self._stop_play)
        words = "It is saved, so you can resume it later." if self.session.is_saved else "It is not saved."
        answers: list[tuple[str, Action | None]] = [("Keep playing", None), ("Leave", self.app.pop)]
        if self._reseat:
            words += "\nHas the camera moved? Fix the table and play on."
            answers.insert(1, ("Fix the table", partial(self._go, self._reseat)))
        self._cover_with(Question("Leave this game?", words, answers))

    def draw(self, ui: Widgets) -> None:
        state = self.view.state
        if state.phase is Phase.OVER:
            self._draw_ending(ui)
            return
        self._draw_header(ui, self._title)
        self._draw_board(ui)
        self._draw_wait(ui)
        draw_players(ui, self.view, self.view.clock(self._now), self._do, self._claim)
        if (live := self.live) and (offer := live.lookout.offer) and state.free_seat is not None:
            admit, decline = partial(live.admit, offer), live.lookout.decline
            draw_offer(
                ui, state.free_seat, partial(self.vision.call, admit), partial(self.vision.call, decline)
            )
        self._draw_last_word(ui)
        is_ruling = self.view.claims and not self.view.has_camera
        self.announcer.draw(ui, racing.BANNER.clip(racing.CARD) if is_ruling else racing.BANNER)
        if self.vision.ended:
            _banner(ui, "The recording has ended", "Press Esc to close it.")
        elif self.view.camera_lost:
            _banner(ui, CAMERA_LOST, CAMERA_CURE)

    @property
    def _is_hands_free(self) -> bool:
        return self.live is not None and self.view.state.match.rules.hands_free

    def _draw_header(self, ui: Widgets, title: str, back: bool = True) -> None:
        """After an overrule or an undo, the offer to save the call takes the title's place."""
        dispute = self.session.witness.dispute
        self.header(ui, "" if dispute else title, back=back, right=386)
        if dispute:
            save = partial(self._save_dispute, dispute)
            ui.button("That call was wrong", Box(100, 16, 286, 50), save, pygame.K_c, size=22)

    def _save_dispute(self, dispute: Dispute) -> None:
        try:
            folder = save_dispute(dispute)
        except StorageError as error:
            self.app.notify(str(error))
            return
        self.session.witness.dispute = None
        self.vision.call(self._stop_play)
        self._cover_with(saved(folder / CLIP, note=_NOT_SENT))

    def _draw_board(self, ui: Widgets) -> None:
        view, state, since = self.view, self.view.state, self.announcer.since
        image = self.vision.frame.image if self.vision.frame and view.has_camera else None
        match state.phase:
            case Phase.BIRTHDAY:
                turn.draw_birthday(ui, state, self._do, self._is_hands_free)
            case Phase.ROLL:
                turn.draw_roll(ui, state, partial(self.vision.call, self.session.roll), self._do)
            case Phase.SIDE if since(ev.Rolled) < ROLL_SECONDS:
                turn.draw_rolling(ui, state, since(ev.Rolled) / ROLL_SECONDS)
            case Phase.SIDE:
                turn.draw_side(ui, state, self._facing, self._set_facing, self._do, self._is_hands_free)
            case Phase.DEAL:
                racing.draw_countdown(ui, view, self._now)
                racing.draw_table(ui, view, self._table, image, 0)
            case Phase.RACE | Phase.TRIPLE:
                clock = view.clock(self._now)
                racing.draw_race(ui, view, clock, since(ev.Dealt) / racing.FLIP_SECONDS, image)
                racing.draw_table(ui, view, self._table, image, clock)
                if view.claims and not view.has_camera:
                    draw_ruling(ui, view, racing.UNDER_THE_CLOCK, self._rule)
            case Phase.COLOUR:
                self._photo_finish.draw(ui, view)
                turn.draw_colours(ui, state, self._do)
            case Phase.RESULT:
                self._photo_finish.draw(ui, view)
                steps, onward = theme.columns(turn.line(624, 76), 2, 20)
                if view.standings.film:
                    self._photo_finish.draw_steps(ui, view, steps)
                label = "See the winner" if state.winners else "Next card"
                box = onward if view.standings.film else turn.line(624, 76, 420)
                ui.button(label, box, partial(self._do, ev.MovedOn()), primary=True, size=theme.LARGE)

    def _draw_wait(self, ui: Widgets) -> None:
        """The seconds until the game presses the primary button itself."""
        primary = next((control for control in ui.controls if control.primary), None)
        if primary and self.live and (due := self.live.due) is not None:
            turn.draw_seconds_left(ui, primary.box, max(math.ceil(due - self._now), 1))

    def _draw_last_word(self, ui: Widgets) -> None:
        state, live = self.view.state, self.live
        players, pause, skip, undo = theme.columns(Box(396, 16, 730, 50), 4, 10)
        ui.button(
            "Players", players, self._open_roster if live and state.is_lull else None, pygame.K_w, size=22
        )
        if state.is_racing and state.race.paused:
            resume = None if self.view.camera_lost else self._offer(ev.Resumed(rebuild=True))
            ui.button("Resume", pause, resume, pygame.K_p, primary=True, size=22)
        elif state.is_racing:
            ui.button("Pause", pause, partial(self.vision.call, self.session.pause), pygame.K_p, size=22)
        elif live and live.is_held and self._is_hands_free:
            ui.button("Resume", pause, partial(self._hold, False), pygame.K_p, fill=theme.GOLD, size=22)
        else:
            may_hold = self._is_hands_free and state.phase is not Phase.DEAL
            ui.button("Pause", pause, partial(self._hold, True) if may_hold else None, pygame.K_p, size=22)
        ui.button("Skip card", skip, self._offer(ev.Skipped()), pygame.K_s, size=22)
        ui.button("Undo", undo, self._offer(ev.Undone()), pygame.K_u, size=22)

    def _draw_ending(self, ui: Widgets) -> None:
        draw_confetti(ui, self.app.time)
        self._draw_header(ui, "", back=False)
        draw_winner(ui, self.view.state)
        undo, again, leave = theme.columns(Box(200, 616, 880, 76), 3)
        ui.button("Undo", undo, self._offer(ev.Undone()), pygame.K_u)
        if self._again:
            ui.button("Play again", again, partial(self._go, self._again), primary=True)
        ui.button("Finish", leave, self.back, primary=not self._again)

    def _offer(self, event: ev.Event) -> Action | None:
        return partial(self._do, event) if allows(self.view.state, event) else None

    def _do(self, event: ev.Event) -> None:
        self.vision.call(partial(self.session.do, event))

    def _claim(self, player: int) -> None:
        if self.view.state.triple_open:
            self._do(ev.TripleCalled())
        else:
            self.vision.call(partial(self.session.claim, player, self.vision.source.now()))

    def _rule(self, player: int, is_right: bool) -> None:
        self.vision.call(partial(self.session.rule, player, is_right))

    def _hold(self, is_held: bool) -> None:
        if self.live:
            self.vision.call(partial(self.live.hold, is_held))

    def _stop_play(self) -> None:
        if self.session.state.phase is Phase.DEAL:
            self.session.do(ev.Undone())
        self.session.pause()

    def _cover_with(self, screen: Screen) -> None:
        self._is_covered = True
        self._hold(True)
        self.app.push(screen)

    def _open_roster(self) -> None:
        if live := self.live:
            self.vision.call(self._stop_play)
            self.vision.call(live.open_table)
            self._cover_with(
                RosterScreen(self.session, self._do, partial(self.vision.call, partial(live.admit, None)))
            )

    def _set_facing(self, facing: bool) -> None:
        self._facing = facing
        if self.live:
            self.live.faces_roller = facing
            self.vision.call(self.live.wait_afresh)

    def _go(self, then: Action) -> None:
        self.app.pop()
        then()


def _banner(ui: Widgets, title: str, words: str) -> None:
    ui.panel(turn.line(290, 190, 820), theme.PAPER, 22)
    ui.text(title, turn.line(312, 76, 780), theme.TITLE, theme.INK, bold=True)
    ui.text(words, turn.line(394, 56, 780), 28, theme.INK)
