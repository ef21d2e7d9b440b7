"""Practice: the stopwatch and hints, then the time with its splits and the plot of progress."""

from collections.abc import Iterable, Sequence
from functools import partial
from random import Random

import pygame

from referee.cards.card import OPENING_SQUARE, Card, card_title
from referee.language import tr, tr_n
from referee.modes.solo.collection import Collection
from referee.modes.solo.practice import PracticeSession, PracticeTime
from referee.modes.solo.script import builder_script, coach_script
from referee.records.export import duration
from referee.records.hall import Entry
from referee.ui import theme
from referee.ui.alive import moving_figure
from referee.ui.app import App
from referee.ui.cardface import card_face, figure
from referee.ui.headline import headline
from referee.ui.kit import (
    Button,
    Clock,
    Column,
    Icon,
    IconButton,
    Panel,
    Part,
    Row,
    Space,
    Text,
    Title,
    buttons,
)
from referee.ui.race_page import captioned, cheered, race_body, race_heading
from referee.ui.race_panel import countdown
from referee.ui.solo.picker import solved_words
from referee.ui.solo.progress import Split, progress, splits_table, streak_words
from referee.ui.solo.view import PiecesView, player_button, start_button
from referee.ui.sounds import Sound
from referee.ui.window import Screen
from referee.voice.lines import Line, advice, call, count

_CHEER_SECONDS = 1.2


class PracticeScreen(Screen):
    """`cards` are played in turn. After a single card, Next and Random take another from the collection."""

    def __init__(
        self, app: App, view: PiecesView, cards: Sequence[Card], collection: Collection, chance: Random
    ) -> None:
        self.app, self.view, self._collection, self._chance = app, view, collection, chance
        self.session = PracticeSession(view.pieces, cards, collection)
        self._is_deck, self._finished_at = len(cards) > 1, 0.0
        self._shows_splits = False

    def update(self) -> None:
        was_running, coach = self.session.is_running, self.session.coach
        ticks = coach.ticks if coach else 0
        self.view.update()
        self.session.update()
        if was_running and self.session.result:
            self._finished_at, self._shows_splits = self.app.time, False
            self.app.play(Sound.WIN if self.session.result.is_best else Sound.DONE)
        elif coach and coach.ticks > ticks:
            self.app.play(Sound.READY)

    def script(self) -> Iterable[Line]:
        session = self.session
        if result := session.result:
            return [call(_praise(result), duration(result.built.seconds))]
        if session.is_running:
            return [
                call(tr("Go!")),
                *(coach_script(session.coach) if session.coach else builder_script(self.view.pieces)),
            ]
        if session.starts_in is None:
            return ()
        return [advice(session.unready.value) if session.unready else count(session.starts_in)]

    def handle(self, event: pygame.Event) -> bool:
        return self.session.is_running and self.view.handle(event)

    def layout(self) -> Part:
        result, age = self.session.result, self.app.time - self._finished_at
        if result and age >= _CHEER_SECONDS:
            return cheered(self._result(result, age), result.is_best and result.best, age)
        if result or self.session.is_running:
            return self._attempt(result)
        seconds = self.session.starts_in
        return self.titled(tr("Practice"), self._ready() if seconds is None else self._wait(seconds))

    def _ready(self) -> Part:
        session, cards = self.session, self.session.cards
        name, about = session.card.title, _best_words(session.best)
        if self._is_deck:
            name = tr_n("{n} card, easiest first", "{n} cards, easiest first", len(cards))
            count = sum(card.id in session.bests for card in cards)
            about = tr_n("You have a best time on {n} card.", "You have a best time on {n} cards.", count)
        words = Column(Title(name, 32, align="left"), Text(about, 24, theme.GOLD, "left"), grow=4)
        beside = (
            Row(Icon(session.card.deck or "pieces", 72, theme.GOLD), words, gap=20),
            progress(session.history),
        )
        return self.view.before_start(
            beside, player_button(self.app, self._collection.sign), start_button(session.start)
        )

    def _wait(self, seconds: float) -> Part:
        """The card stays hidden, so that the wait is no time to think."""
        if not (unready := self.session.unready):
            return self.view.before_start((countdown(seconds), Title(tr("Get ready"), theme.TITLE)))
        cure = figure(OPENING_SQUARE.pieces), Text(unready.value, 38, theme.GOLD, bold=True, grow=1)
        anyway = Button(tr("Start anyway, as a hinted time"), self.session.start_now, pygame.K_s)
        return self.view.before_start(cure, anyway)

    def _attempt(self, result: PracticeTime | None) -> Part:
        session, seconds = self.session, self.view.pieces.seconds
        best, hint = session.best and session.best.seconds, None if result else session.hint
        heading = race_heading(
            session.card.title,
            seconds,
            session.is_hinted and Text(tr("hinted"), 18, theme.GOLD),
            self._is_deck and captioned(tr("Card"), f"{session.position + 1}/{len(session.cards)}"),
            captioned(tr("Your best"), duration(best)) if best else None,
            colour=theme.GOOD if result else theme.WHITE,
        )
        coach, ask = session.coach, tr("Coach") if session.has_had_a_tip else tr("Hint")
        tools = (
            *(self.view.coached_tools(coach) if coach else self.view.tools(hint)),
            session.has_next and IconButton(tr("Skip"), session.next_card, pygame.K_s, icon="right"),
            not coach and Button(ask, session.ask, pygame.K_h, size=22),
        )
        foot = (headline(_praise(result), size=30),) if result else tools
        field = self.view.coached(coach) if coach else self.view.field(session.card, hint=hint)
        return self.titled(heading, race_body(1 - seconds / best if best else 0, field, *foot))

    def _result(self, result: PracticeTime, age: float) -> Part:
        session, is_last = self.session, self._is_deck and not self.session.has_next
        total = duration(sum(each.built.seconds for each in session.results.values()))
        heading = tr("Splits: {time} in all", time=total) if self._is_deck else tr("Splits")
        time = Clock(result.built.seconds, 76, theme.GOLD), Text(_against_best(result), 22, theme.MUTED)
        if self._shows_splits:
            panels = Row(
                Panel(card_face(session.card, True, 0.93), *time, grow=4),
                Panel(Title(heading, 26, align="left"), splits_table(self._splits(result)), grow=5),
                Panel(Title(tr("Progress"), 26, align="left"), progress(session.history), grow=6),
                grow=1,
            )
        else:
            more = Button(tr("Splits"), partial(setattr, self, "_shows_splits", True), pygame.K_s)
            said = time[:1] if result.built.hinted else time
            beside = Panel(Title(session.card.title), Space(), *said, Space(), more, width=360)
            panels = Row(moving_figure(session.card, result.figure, age - _CHEER_SECONDS), beside, grow=1)
        foot = buttons(
            Button(tr("Pick another"), self.back),
            Button(tr("Try again"), session.start, pygame.K_a, primary=is_last),
            not self._is_deck and Button(tr("Random"), partial(self._move_on, self._chance), pygame.K_r),
            not is_last
            and Button(tr("Next card"), session.next_card if self._is_deck else self._move_on, primary=True),
            height=76,
        )
        tally = (
            streak_words(self._collection.streak) if result.built.daily else solved_words(self._collection)
        )
        return self.titled(_praise(result), panels, foot, tools=[Title(tally, 26, theme.GOLD)])

    def _move_on(self, chance: Random | None = None) -> None:
        card = self._collection.after(self.session.card, self.view.pieces.may_deal, chance)
        self.session = PracticeSession(self.view.pieces, [card], self._collection)
        self.session.start()

    def _splits(self, result: PracticeTime) -> list[Split]:
        """A deck is split by card, and a single card by piece."""
        if self._is_deck:
            return list(map(_card_split, self.session.results.values()))
        bests = dict(enumerate(result.best.splits if result.best else (), 1))
        return [
            (tr("Piece {number}", number=n), at, bests.get(n)) for n, at in enumerate(result.built.splits, 1)
        ]


def _card_split(result: PracticeTime) -> Split:
    name = card_title(result.built.card_id, result.built.card_name)
    label = tr("{card} (hinted)", card=name) if result.built.hinted else name
    return label, result.built.seconds, result.best.seconds if result.best else None


def _praise(result: PracticeTime) -> str:
    if result.built.hinted:
        return tr("Solved, with a hint")
    return tr("A personal best!") if result.is_best else tr("Solved!")


def _best_words(best: Entry | None) -> str:
    return tr("Your best is {time}", time=duration(best.seconds or 0)) if best else tr("No best yet")


def _against_best(result: PracticeTime) -> str:
    if not result.is_best:
        return tr("Hinted, so not a best") if result.built.hinted else _best_words(result.best)
    if result.best:
        return tr("Your best was {time}", time=duration(result.best.seconds or 0))
    return tr("Your first time with ticks") if result.built.aided else tr("Your first unaided time")
