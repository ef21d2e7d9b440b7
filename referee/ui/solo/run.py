"""The run against the clock: ready, level after level, and the score."""

import math
from collections.abc import Iterable, Sequence
from random import Random

import pygame

from referee.cards.card import Card
from referee.language import later, number, seconds, shown_name, tr, tr_n
from referee.modes.solo.run import RunSession, RunStage
from referee.modes.solo.script import builder_script
from referee.records.hall import Entry
from referee.rules.solo.run import LEVEL_POINTS, seconds_for
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.hall import HallScreen
from referee.ui.headline import headline
from referee.ui.kit import Button, Icon, Panel, Part, Row, Text, Title, buttons
from referee.ui.race_page import captioned, cheered, race_body, race_heading, solution
from referee.ui.ranking import ranking
from referee.ui.solo.view import PiecesView, player_button, start_button
from referee.ui.sounds import Sound
from referee.ui.window import Screen
from referee.voice.lines import Line, call

_HURRY_SECONDS = 10
_RANKS = 5
_RULES = {
    "pieces": later("Fill the dark shape with all seven pieces."),
    "eye": later("Dashed cuts help on the first five levels."),
    "right": later("Level 1 gives you 96 seconds, and each level after it 4 fewer."),
    "cup": later(
        "Score {points} a level, and 10 for each second to spare.", points=lambda: number(LEVEL_POINTS)
    ),
}


class RunScreen(Screen):
    def __init__(self, app: App, view: PiecesView, cards: Sequence[Card], chance: Random) -> None:
        self.app, self.view, self._cards, self._chance = app, view, cards, chance
        self._ranking: list[Entry] = []
        self._second = 0
        self._deal()

    def enter(self) -> None:
        self._aided, count = self.view.pieces.aided, max(_RANKS, self.session.rank or 0)
        with self.app.saving():
            self._ranking = self.app.hall.top(self.view.pieces.run_board, count, aided=self._aided)

    def update(self) -> None:
        self.view.update()
        self.session.update()
        if self.session.stage is not self._stage:
            self._announce(self.session.stage)
        elif self._aided != self.view.pieces.aided:
            self.enter()
        second = math.ceil(self.session.seconds_left)
        if self._stage is RunStage.PLAYING and second != self._second and 0 < second <= 5:
            self.app.play(Sound.TICK)
        self._second = second

    def script(self) -> Iterable[Line]:
        stage, run = self.session.stage, self.session.run
        if stage is RunStage.PLAYING:
            return [call(tr("Go!")), *builder_script(self.view.pieces)]
        if stage is RunStage.OVER:
            return [call(tr("Your score is {score}.", score=run.score))]
        return [call(tr("Solved!"))] if stage is RunStage.CLEARED else ()

    def handle(self, event: pygame.Event) -> bool:
        if self.session.stage is RunStage.OVER and self.app.time - self._since < 0.6:
            # A click or key that was meant for a piece must not sweep the score away.
            return event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN)
        return self.session.stage is RunStage.PLAYING and self.view.handle(event)

    def back(self) -> None:
        if self.session.stage in (RunStage.READY, RunStage.OVER):
            self.app.pop()
        else:
            words = tr("The levels you cleared count. The clock is still running.")
            answers = (tr("Play on"), None), (tr("End the run"), self.session.end)
            self.app.push(Question(tr("End this run?"), words, answers))

    def layout(self) -> Part:
        return {RunStage.READY: self._ready, RunStage.OVER: self._score}.get(
            self.session.stage, self._level
        )()

    def _deal(self) -> None:
        self.session = RunSession(self.view.pieces, self._cards, self.app.keeper, self._chance)
        self._stage, self._since = RunStage.READY, self.app.time

    def _announce(self, stage: RunStage) -> None:
        self._stage, self._since = stage, self.app.time
        if stage is RunStage.OVER:
            self.app.play(Sound.WIN if self.session.rank == 1 else Sound.WRONG)
            self.enter()
        else:
            self.app.play(Sound.DONE if stage is RunStage.CLEARED else Sound.GO)

    def _sign(self, name: str) -> None:
        self.session.sign(name)
        self.enter()

    def _ready(self) -> Part:
        rules = [
            Row(Icon(icon, 40, theme.GOLD), Text(words, align="left", grow=1), gap=24, pad=(12, 0), grow=1)
            for icon, words in _RULES.items()
        ]
        words = tr("No score to beat yet")
        for best in self._ranking[:1]:
            words = tr(
                "To beat: {score} by {name}", score=number(best.score or 0), name=shown_name(best.name)
            )
        beside = *rules, Panel(Title(words, 24, theme.GOLD), fill=theme.NIGHT)
        foot = player_button(self.app, self._sign), start_button(self.session.start)
        return self.titled(tr("Against the clock"), self.view.before_start(beside, *foot))

    def _level(self) -> Part:
        run, level, left = self.session.run, self.session.level, self.session.seconds_left
        card, score = run.cards[level - 1], captioned(tr("Score"), number(run.score))
        if self.session.stage is RunStage.PLAYING:
            colour = theme.BAD if left < _HURRY_SECONDS else theme.GOLD
            cuts = run.cuts
            foot = self.view.tools()
        else:
            points = number(LEVEL_POINTS + run.tenths_left[-1])
            words = tr("Level {level} cleared! +{points}", level=level, points=points)
            colour, cuts, foot = theme.GOOD, (), [headline(words, size=30)]
        title = tr("Level {level}: {card}", level=level, card=card.title)
        body = race_body(left / seconds_for(level), self.view.field(card, cuts), *foot, colour=colour)
        return self.titled(race_heading(title, left, score, colour=colour), body)

    def _score(self) -> Part:
        run, rank, mine = self.session.run, self.session.rank, self.session.entry_id
        age, spare = self.app.time - self._since, seconds(sum(run.tenths_left) / 10, 1)
        about = tr_n(
            "{n} level, with {time} to spare",
            "{n} levels, with {time} to spare",
            run.levels_cleared,
            time=spare,
        )
        caption = tr("The solution: {card}", card=run.card.title) if run.timed_out else run.card.title
        score = Title(number(run.score * theme.ease(age / 0.9)), 88, theme.GOLD)
        place = tr("You are number {rank}", rank=rank) if rank else tr("Clear a level to get on the board")
        best = ranking(self._ranking[-_RANKS:], _RANKS, mine, max(1, len(self._ranking) - _RANKS + 1))
        panels = Row(
            Panel(score, Text(about, 24), solution(run.card, Text(caption, 22, theme.INK)), grow=1),
            Panel(Title(tr("A new record!") if rank == 1 else place), best, grow=1),
            grow=1,
        )
        foot = buttons(
            player_button(self.app, self._sign),
            Button(tr("Hall of Fame"), self._show_hall, icon="cup"),
            Button(tr("Play again"), self._deal, primary=True),
            height=76,
        )
        title = (
            tr("The run ended on level {level}", level=run.level)
            if run.timed_out
            else tr("Every level cleared!")
        )
        return cheered(self.titled(title, panels, foot), rank == 1, age)

    def _show_hall(self) -> None:
        self.app.push(HallScreen(self.app, self.view.pieces.run_board, self.session.entry_id, self._aided))
