"""The scoreboard. It draws the session's latest view, and posts people's moves to the vision thread."""

from collections.abc import Callable, Iterable
from functools import partial

import pygame

from referee.language import tr
from referee.modes.fury.host import likely_colour
from referee.modes.fury.live import LiveGame, NoCamera
from referee.modes.fury.script import script
from referee.modes.fury.session import GameSession
from referee.records.wrong_calls import CLIP, Dispute, save_dispute
from referee.rules.fury import events as ev
from referee.rules.fury.options import MAX_PLAYERS
from referee.rules.fury.rules import allows
from referee.rules.fury.state import Phase
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.camera_lost import camera_lost
from referee.ui.confetti import with_confetti
from referee.ui.dialogs import Question
from referee.ui.fury import racing, turn
from referee.ui.fury.announcer import Announcer
from referee.ui.fury.die import ROLL_SECONDS
from referee.ui.fury.house_rules import GOALS
from referee.ui.fury.keepsake import Keepsake
from referee.ui.fury.no_camera import ruling
from referee.ui.fury.own_figure import OwnFigureScreen
from referee.ui.fury.photo_finish import PhotoFinish
from referee.ui.fury.players import CLAIM_KEYS, NUMBER_KEYS, lives, offer_panel, player_panel
from referee.ui.fury.roster import OverruleScreen, RosterScreen, may_be_given
from referee.ui.fury.winner import final_standings
from referee.ui.headline import headline
from referee.ui.kit import (
    Button,
    Child,
    Column,
    Grid,
    Part,
    Row,
    Space,
    Title,
    Words,
    buttons,
    counting_down,
)
from referee.ui.picture import PictureView
from referee.ui.saved_file import saved
from referee.ui.sounds import Sound
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action
from referee.ui.window import Screen
from referee.voice.lines import Line, call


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
        title: Words | None = None,
    ) -> None:
        self.app, self.session, self.view, self.live = app, session, session.view, live
        self._again, self._reseat, self._remember = again, reseat, remember
        self._title = title or GOALS[session.state.match.rules.goal]
        self._table, self._photo_finish = PictureView(), PhotoFinish(partial(self._hold, True))
        self.announcer, self._keepsake = Announcer(app), Keepsake(app, session.known_cards)
        self._facing = self._is_covered = self._has_offer = False
        self._now = source.now()
        self.vision = VisionThread(
            source,
            step or session.step,
            session.table.outages.lose_camera,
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
        self._keepsake.follow(self.view)
        if self.view.state.phase is not Phase.RESULT:
            self._photo_finish.steps_back = 0
        if self.view.seats.keys() != before.seats.keys():
            self._remember()
        had_offer, self._has_offer = self._has_offer, bool(self.live and self.live.lookout.offer)
        if self._has_offer and not had_offer:
            self.app.play(Sound.READY)
        for remark in self.view.remarks[len(before.remarks) :]:
            self.app.notify(remark)

    def handle(self, event: pygame.Event) -> bool:
        """A gamepad button is a player's key. A player's number gives them the card."""
        if event.type == pygame.JOYBUTTONDOWN:
            if (player := self.app.gamepads.player(event, len(self.view.state.seats))) is not None:
                self._claim(player)
        elif event.type == pygame.KEYDOWN and event.key in CLAIM_KEYS:
            self._claim(CLAIM_KEYS.index(event.key))
        elif event.type == pygame.KEYDOWN and event.key in NUMBER_KEYS:
            self._do(ev.Awarded(NUMBER_KEYS.index(event.key)))
        return False

    def back(self) -> None:
        if self.view.state.phase is Phase.OVER or self.live is None:
            self.app.pop()
            return
        words = (
            tr("It is saved, so you can resume it later.")
            if self.session.is_saved
            else tr("It is not saved.")
        )
        answers: list[tuple[str, Action | None]] = [(tr("Keep playing"), None), (tr("Leave"), self.app.pop)]
        if self._reseat:
            words += "\n" + tr("Has the camera moved? Fix the table and play on.")
            answers.insert(1, (tr("Fix the table"), partial(self.leave, self._reseat)))
        self._cover_with(Question(tr("Leave this game?"), words, answers))

    def script(self) -> Iterable[Line]:
        if self.session.table.outages.is_lost:
            return [call(tr("The camera is not answering."))]
        is_rolling = self.view.state.phase is Phase.SIDE and self.announcer.since(ev.Rolled) < ROLL_SECONDS
        return () if is_rolling else script(self.view, self._now)

    def layout(self) -> Part:
        if self.view.state.phase is Phase.OVER:
            return self._ending()
        board = camera_lost() if self.session.table.outages.is_lost else self._board()
        board.grow = 1
        ended = self.vision.ended and headline(tr("The recording has ended"), is_good=False, size=34)
        body = Row(self._players(), Column(board, ended, grow=1), gap=18, grow=1)
        page = self.titled(self._heading(lives(self.view.state) or self._title), body, tools=self._tools())
        return counting_down(page, self.live.due if self.live else None, self._now)

    @property
    def _is_hands_free(self) -> bool:
        return self.live is not None and self.view.state.match.rules.hands_free

    def _heading(self, title: Words | Part) -> Words | Part:
        """After an overrule or an undo, the offer to save the call takes the title's place."""
        if dispute := self.session.witness.dispute:
            return Button(
                tr("That call was wrong"), partial(self._save_dispute, dispute), pygame.K_c, size=21
            )
        return title

    def _save_dispute(self, dispute: Dispute) -> None:
        with self.app.saving():
            folder = save_dispute(dispute)
            self.session.witness.dispute = None
            note = tr("Nothing has been sent. Watch the clip before you share it.")
            self._cover_with(saved(folder / CLIP, note=note))

    def _players(self) -> Part:
        view, state, live = self.view, self.view.state, self.live
        seats = {p: player_panel(self.app, view, p, view.clock(self._now), self._claim) for p in state.seats}
        if live and (offer := live.lookout.offer) and state.free_seat is not None:
            admit, decline = partial(live.admit, offer), live.lookout.decline
            seats[state.free_seat] = offer_panel(
                state.free_seat, partial(self.vision.call, admit), partial(self.vision.call, decline)
            )
        overrule = self._open_overrule if may_be_given(state) else None
        last = Button(tr("Overrule"), overrule, pygame.K_o, size=21, height=46)
        if (
            live
            and view.has_camera
            and not overrule
            and allows(state, ev.FigureMade(state.roller, "", state.colour))
        ):
            last = Button(
                tr("Our own figure"), self._open_own_figure, pygame.K_i, icon="pieces", size=21, height=46
            )
        panels = Grid((seats.get(player) or Space() for player in range(MAX_PLAYERS)), 1, gap=8, grow=1)
        return Column(panels, last, gap=8, width=350)

    def _board(self) -> Part:
        view, state, since = self.view, self.view.state, self.announcer.since
        image = self.vision.frame.image if self.vision.frame and view.has_camera else None
        clock, finish = view.clock(self._now), self._photo_finish
        table = image is not None and racing.table(view, self._table, image, clock)
        match state.phase:
            case Phase.BIRTHDAY:
                return turn.birthday(state, self._do, self._is_hands_free)
            case Phase.ROLL:
                return turn.roll(state, partial(self.vision.call, self.session.roll), self._do)
            case Phase.SIDE if since(ev.Rolled) < ROLL_SECONDS:
                return turn.rolling(state, since(ev.Rolled) / ROLL_SECONDS)
            case Phase.SIDE:
                return turn.side(state, self._facing, self._set_facing, self._do, self._is_hands_free)
            case Phase.DEAL:
                return racing.dealing(view, self._now, table)
            case Phase.RACE | Phase.TRIPLE:
                card = racing.card_in_play(view, clock, since(ev.Dealt) / racing.FLIP_SECONDS, image)
                is_ruling = bool(view.running and view.claims and not view.has_camera)
                return racing.race(
                    self.app,
                    view,
                    clock,
                    card,
                    table,
                    is_ruling and ruling(view, self._rule),
                    self.announcer.layout(),
                )
            case Phase.COLOUR:
                words = Title(tr("{name}, pick the colour", name=state.names(state.race.first)), 30)
                colours = turn.colour_buttons(
                    lambda deck: self._do(ev.ColourPicked(deck)), likely_colour(state)
                )
                return finish.layout(view, words, colours)
        label = tr("See the winner") if state.is_decided else tr("Next card")
        onward = Button(label, partial(self._do, ev.MovedOn()), primary=True, size=theme.LARGE, grow=2)
        return finish.layout(view, finish.caption(view), buttons(*finish.steps(view), onward))

    def _tools(self) -> list[Child]:
        state, live, small = self.view.state, self.live, partial(Button, size=21)
        if state.is_racing and state.race.paused:
            pause = small(tr("Resume"), self._offer(ev.Resumed(rebuild=True)), pygame.K_p, primary=True)
        elif state.is_racing:
            pause = small(tr("Pause"), partial(self.vision.call, self.session.pause), pygame.K_p)
        elif live and live.is_held and self._is_hands_free:
            pause = small(tr("Resume"), partial(self._hold, False), pygame.K_p, fill=theme.GOLD)
        else:
            may_hold = self._is_hands_free and state.phase is not Phase.DEAL
            pause = small(tr("Pause"), partial(self._hold, True) if may_hold else None, pygame.K_p)
        return [
            bool(live and state.is_lull) and small(tr("Players"), self._open_roster, pygame.K_w),
            pause,
            small(tr("Skip card"), self._offer(ev.Skipped()), pygame.K_s),
            small(tr("Undo"), self._offer(ev.Undone()), pygame.K_u),
        ]

    def _ending(self) -> Part:
        state = self.view.state
        save = partial(self._keepsake.save, state) if state.won else None
        choices = buttons(
            Button(tr("Undo"), self._offer(ev.Undone()), pygame.K_u),
            Button(tr("Save the picture"), save, pygame.K_k, icon="heart"),
            self._again and Button(tr("Play again"), partial(self.leave, self._again), primary=True),
            Button(tr("Finish"), self.back, primary=not self._again),
        )
        body = Column(final_standings(state, self._keepsake), choices, grow=1)
        page = self.titled(self._heading(""), body, back=False)
        return with_confetti(page, self.app.time) if state.winners else page

    def _offer(self, event: ev.Event) -> Action | None:
        return partial(self._do, event) if allows(self.view.state, event) else None

    def _do(self, event: ev.Event) -> None:
        self.vision.call(partial(self.session.do, event))

    def _claim(self, player: int) -> None:
        """So that it can be shouted, any player's key calls a Triple."""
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

    def _cover_with(self, screen: Screen, keeps_deal: bool = False) -> None:
        self.vision.call(self.session.pause if keeps_deal else self._stop_play)
        self._is_covered = True
        self._hold(True)
        self.app.push(screen)

    def _open_overrule(self) -> None:
        self._cover_with(OverruleScreen(self.session, self._do), keeps_deal=True)

    def _open_own_figure(self) -> None:
        self._cover_with(OwnFigureScreen(self.app, self.session, self.vision, self._do))

    def _open_roster(self) -> None:
        if live := self.live:
            self.vision.call(live.open_table)
            self._cover_with(
                RosterScreen(
                    self.app, self.session, self._do, partial(self.vision.call, partial(live.admit, None))
                )
            )

    def _set_facing(self, facing: bool) -> None:
        self._facing = facing
        if self.live:
            self.live.faces_roller = facing
            self.vision.call(self.live.wait_afresh)
