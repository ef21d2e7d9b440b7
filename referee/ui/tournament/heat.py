"""A heat on screen: who sits where, the countdown, the card, and the places."""

from collections.abc import Iterable
from functools import partial

import pygame

from referee.language import later, tr
from referee.modes.building import fault_words, winner_words
from referee.modes.tournament.evening import Evening
from referee.modes.tournament.heat import HeatSession, HeatStage
from referee.modes.tournament.script import heat_script, name_of, seating_advice
from referee.records.export import duration
from referee.results.wording import place_words
from referee.rules.tournament.state import Mark
from referee.sources.source import Source
from referee.table.clock import COUNTDOWN
from referee.ui import theme
from referee.ui.app import App
from referee.ui.camera_lost import camera_lost
from referee.ui.cardface import card_back
from referee.ui.dialogs import Question
from referee.ui.headline import headline
from referee.ui.kit import Button, Child, Column, Grid, Part, Row, Space, Text, Title
from referee.ui.mirror import flip_picture
from referee.ui.people import avatar
from referee.ui.picture import PictureView
from referee.ui.puzzle_area import silhouette
from referee.ui.race_page import race_body, race_heading, solution, table_photo
from referee.ui.race_panel import NO_PIECES, Status, countdown, racer, status_of
from referee.ui.seating import seat_row, seating
from referee.ui.sounds import Sound
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action
from referee.ui.window import Screen
from referee.voice.lines import Line

_SOUNDS = {HeatStage.COUNTDOWN: Sound.READY, HeatStage.RACE: Sound.GO, HeatStage.OVER: Sound.DONE}
_RESULT_HELD = 1.0  # seconds in which a press that was meant for the race cannot sweep the result away
_IN_A_PAUSE = Status("pause", later("Finished during the pause. Staff decide."), theme.GOLD)


class HeatScreen(Screen):
    def __init__(self, app: App, evening: Evening, source: Source, change_camera: Action) -> None:
        self.app, heat = app, evening.state.open_heats[0]
        self.session = HeatSession(evening, heat, source, partial(VisionThread, threaded=app.threaded))
        self._name, self._seat = partial(name_of, evening.state), heat.racers.index
        self._picture = PictureView()
        self._change_camera, self._stage, self._since = change_camera, self.session.stage, app.time

    def close(self) -> None:
        self.session.table.close()

    def update(self) -> None:
        finished = len(self.session.times)
        self.session.update()
        if self.session.stage is not self._stage:
            self._stage, self._since = self.session.stage, self.app.time
            self.app.play(_SOUNDS[self._stage])
        elif len(self.session.times) > finished:
            self.app.play(Sound.READY)

    def back(self) -> None:
        if self.session.stage is not HeatStage.RACE:
            self.app.pop()
            return
        if not self.session.is_paused:
            self.session.switch_pause()
        answers = (tr("Stay"), None), (tr("Abandon it"), self.app.pop)
        self.app.push(
            Question(tr("Abandon this heat?"), tr("It will be played again with another card."), answers)
        )

    def script(self) -> Iterable[Line]:
        return heat_script(self.session)

    def layout(self) -> Part:
        """The card is covered whenever the clock stands, so that it is no time to think."""
        session = self.session
        if session.stage is HeatStage.OVER:
            return self._result()
        if session.stage is HeatStage.SEATING:
            page = self._seating()
        elif session.table.is_lost:
            page = camera_lost()
        elif session.stage is HeatStage.COUNTDOWN:
            page = Row(card_back(None, 0.9), countdown(COUNTDOWN - session.seconds), grow=1)
        elif session.is_paused:
            words = Text(tr("Paused. Hands off the pieces!"), theme.TITLE, theme.GOLD, bold=True, grow=1)
            go_on = Button(tr("Play on"), session.switch_pause, pygame.K_p, primary=True, size=theme.LARGE)
            page = Row(card_back(None, 0.9), Column(words, go_on, grow=1), grow=1)
        else:
            return self._race()
        return self.titled(session.evening.state.heat_name(session.heat.spot), page)

    def _seating(self) -> Part:
        session, is_ready = self.session, self.session.is_ready
        seated = {player: seat for player, seat in session.seating if seat and player is not None}
        tags = [(seat, self._name(player), self._seat(player)) for player, seat in seated.items()]
        rows = (
            seat_row(
                seat,
                self._name(p),
                Row(
                    self._face(p),
                    Title(self._name(p), align="left", grow=1),
                ),
                p in seated,
                partial(session.move_on, p),
            )
            for seat, p in enumerate(session.heat.racers)
        )
        go = Button(
            tr("Go!") if is_ready else tr("Start anyway"), session.start, primary=is_ready, size=theme.LARGE
        )
        tools = (
            Button(tr("Flip picture"), self._flip, pygame.K_f),
            Button(tr("Other camera"), partial(self.leave, self._change_camera), pygame.K_o),
        )
        photo = table_photo(self._picture, session.table.feed.frame, tags)
        return seating(
            photo, seating_advice(session), rows, go, tools=tools, is_trouble=session.table.is_lost
        )

    def _race(self) -> Part:
        """The table is not shown: a rival's half-built figure is half a solution."""
        session, limit = self.session, self.session.plan.heat_seconds
        racers = Grid(map(self._racer, session.heat.racers), 1, 3, gap=6, grow=1)
        body = race_body(
            1 - session.seconds / limit,
            Row(silhouette(session.card, session.cuts), racers, grow=1),
            Space(),
            Button(tr("Pause"), session.switch_pause, pygame.K_p, size=22),
            Button(tr("End the heat now"), session.end, size=22),
        )
        return self.titled(race_heading(session.card.title, min(session.seconds, limit)), body)

    def _racer(self, player: int) -> Part:
        session, report, status = self.session, self.session.table.report, NO_PIECES
        for seat in (each for each in report.seats if each.seat.name == str(player)):
            fault = fault_words(seat, report.time)
            status = Status("cross", fault, theme.GOLD) if fault else status_of(seat, report.time)
        if is_done := player in session.times:
            status = Status("tick", duration(session.times[player]), theme.GOOD)
        elif player in session.built_in_a_pause:
            status = _IN_A_PAUSE
        call = not is_done and Button(tr("Mark done"), partial(session.call, player), size=20)
        return racer(
            self._seat(player),
            self._name(player),
            status,
            face=self._face(player),
            beside=call,
            is_marked=is_done,
        )

    def _result(self) -> Part:
        session, photo = self.session, self.session.photo
        leaders = [mark.player for mark in session.marks if mark.place == 1]
        again = (
            "" if session.evening.state.view(session.heat.spot).is_settled else tr("Again, with a new card.")
        )
        seat = self._seat(leaders[0]) if len(leaders) == 1 else None
        shown = (
            table_photo(self._picture, photo.frame, (), photo.verdict.outline)
            if photo
            else solution(session.card)
        )
        is_held = self._stage is not HeatStage.OVER or self.app.time - self._since <= _RESULT_HELD
        go_on = Button(tr("Continue"), None if is_held else self.app.pop, primary=True, size=theme.LARGE)
        places = Grid(map(self._place, session.marks), 1, 4, grow=1)
        return Column(
            headline(winner_words(list(map(self._name, leaders))), seat, bool(leaders)),
            Row(
                shown,
                Column(places, again and Text(again, theme.LARGE, theme.GOLD), go_on, width=480),
                grow=1,
            ),
        )

    def _place(self, mark: Mark) -> Part:
        place = mark.place and Title(place_words(mark.place), colour=theme.GOLD)
        time = Status("tick", duration(mark.seconds or 0), theme.GOOD) if mark.place else None
        return racer(
            self._seat(mark.player),
            self._name(mark.player),
            time,
            face=self._face(mark.player),
            beside=place or None,
            is_out=not time,
        )

    def _face(self, player: int) -> Child:
        return avatar(self.app, self.session.evening.state.names[player], 44)

    def _flip(self) -> None:
        flip_picture(self.app, self.session.table.source)
        self.session.look_afresh()
