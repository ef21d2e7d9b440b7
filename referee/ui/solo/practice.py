"""Practice: the stopwatch and hints, then the time with its splits and the plot of progress."""

import math
from collections.abc import Sequence
from functools import partial
from random import Random

import pygame

from referee.cards.card import OPENING_SQUARE, Card
from referee.modes.solo.collection import Collection
from referee.modes.solo.practice import PracticeSession, PracticeTime
from referee.records.export import duration
from referee.rules.solo.hints import HintStep
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import draw_card, draw_card_back, draw_pieces
from referee.ui.confetti import draw_confetti
from referee.ui.solo import view as layout
from referee.ui.solo.progress import Split, draw_progress, draw_splits, streak_words
from referee.ui.solo.view import TOOLS, PiecesView, SoloScreen
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_CHEER_SECONDS = 1.2
_HINT_LABELS = {HintStep.TIP: "Hint", HintStep.PIECE: "More", HintStep.SOLUTION: "Solution"}


class PracticeScreen(SoloScreen):
    """`cards` are played in turn. After a single card, Next and Random take another from the collection."""

    def __init__(
        self,
        app: App,
        collection: Collection,
        view: PiecesView,
        cards: Sequence[Card],
        title: str,
        chance: Random,
    ) -> None:
        super().__init__(app, collection.keeper)
        self.view, self.title, self._collection, self._chance = view, title, collection, chance
        self.session = PracticeSession(view.pieces, cards, collection)
        self._finished_at = 0.0

    def update(self) -> None:
        was_running = self.session.is_running
        self.view.update()
        self.session.update()
        if was_running and self.session.result:
            self._finished_at = self.app.time
            self.app.play(Sound.WIN if self.session.result.is_best else Sound.DONE)
        super().update()

    def handle(self, event: pygame.Event) -> bool:
        return self.session.is_running and self.view.handle(event)

    def sign(self, name: str) -> None:
        super().sign(name)
        self._collection.read()

    def draw(self, ui: Widgets) -> None:
        result, age = self.session.result, self.app.time - self._finished_at
        if result and age >= _CHEER_SECONDS:
            self._draw_result(ui, result)
        elif result or self.session.is_running:
            self._draw_attempt(ui)
            if result:
                layout.draw_banner(ui, _praise(result), age)
        elif self.session.starts_in is not None:
            self._draw_wait(ui, self.session.starts_in)
        else:
            self._draw_ready(ui)
        if result and result.is_best and result.best and age < layout.CONFETTI_SECONDS:
            draw_confetti(ui, self.app.time)

    def _draw_ready(self, ui: Widgets) -> None:
        session = self.session
        self.header(ui, f"Practice: {self.title}")
        self.view.draw_before_start(ui)
        draw_card_back(ui, session.card.deck, Box(692, 114, 110, 120))
        bests = self._collection.bests(self.view.pieces.practice_board, self.view.pieces.aided)
        if len(session.cards) > 1:
            lines = (
                f"{len(session.cards)} cards, easiest first",
                f"You have a best time on {sum(card.id in bests for card in session.cards)}",
            )
        else:
            best = bests.get(session.card.id)
            lines = (
                session.card.name,
                f"Your best: {duration(best.seconds or 0)}" if best else "No best time yet",
            )
        ui.text(lines[0], Box(824, 126, 408, 50), 32, align="left", bold=True)
        ui.text(lines[1], Box(824, 178, 408, 40), 24, theme.GOLD, "left")
        draw_progress(ui, session.history, Box(684, 256, 552, 326))
        self.draw_start(ui, session.start)

    def _draw_wait(self, ui: Widgets, seconds: float) -> None:
        """The card stays hidden, so that the wait is no time to think."""
        self.header(ui, f"Practice: {self.title}")
        self.view.draw_before_start(ui)
        if self.session.unready:
            draw_pieces(ui, OPENING_SQUARE.pieces, Box(850, 130, 220, 220), theme.PANEL)
            ui.paragraph(self.session.unready.value(), Box(700, 370, 520, 200), 38, theme.GOLD, bold=True)
            box = Box(668, 616, 584, 80)
            ui.button("Start anyway, as a hinted time", box, self.session.start_now, pygame.K_s)
        else:
            ui.text(str(max(1, math.ceil(seconds))), Box(668, 150, 584, 280), 220, theme.GOLD, bold=True)
            ui.text("Get ready", Box(668, 450, 584, 70), theme.TITLE, bold=True)

    def _draw_attempt(self, ui: Widgets) -> None:
        session, live = self.session, self.session.is_running
        self.header(ui, "")
        ui.text(session.card.name, Box(98, 16, 430, 46), theme.LARGE, align="left", bold=True)
        ui.clock(session.pieces.seconds, layout.CLOCK, 58, theme.WHITE if live else theme.GOOD)
        if session.is_hinted:
            ui.panel(Box(752, 26, 96, 30), theme.RAISED, 15)
            ui.text("hinted", Box(752, 26, 96, 30), 18)
        best = session.best.seconds if session.best else None
        layout.draw_figure_label(ui, "YOUR BEST", duration(best) if best else "none", Box(976, 12, 140, 54))
        if len(session.cards) > 1:
            layout.draw_figure_label(
                ui, "CARD", f"{session.position + 1}/{len(session.cards)}", Box(856, 12, 110, 54)
            )
        layout.draw_time_bar(ui, 1 - session.pieces.seconds / best if best else 0, theme.GOLD)
        self.view.draw(ui, session.card, live, hint=session.hint)
        if live:
            self._draw_help(ui)

    def _draw_help(self, ui: Widgets) -> None:
        session = self.session
        ui.button(
            _HINT_LABELS[session.next_hint],
            Box(TOOLS.right - 160, TOOLS.y, 160, TOOLS.h),
            session.ask,
            pygame.K_h,
            size=22,
        )
        right = TOOLS.right - 170
        if session.has_next:
            right -= 126
            ui.button("Skip", Box(right + 10, TOOLS.y, 116, TOOLS.h), session.next_card, pygame.K_s, size=22)
        words, colour = (session.hint.words, theme.GOLD) if session.hint else (self.view.advice, theme.MUTED)
        ui.paragraph(words, Box(540, TOOLS.y - 4, right - 546, TOOLS.h + 8), 22, colour, "right")

    def _draw_result(self, ui: Widgets, result: PracticeTime) -> None:
        session, is_deck = self.session, len(self.session.cards) > 1
        self.header(ui, _praise(result))
        solved, streak = "{} of {} solved".format(*self._collection.count()), self._collection.streak
        words = f"Card of the day: {streak_words(streak)}" if result.built.daily else solved
        ui.text(words, Box(560, 16, 556, 46), theme.BODY, theme.GOLD, "right", bold=True)
        card, splits, plot = Box(28, 94, 330, 500), Box(374, 94, 380, 500), Box(770, 94, 482, 500)
        for box in (card, splits, plot):
            ui.panel(box, radius=20)
        draw_card(ui, session.card, Box(card.x + 25, card.y + 22, 280, 300), cuts=True)
        ui.clock(result.built.seconds, Box(card.x + 16, card.y + 338, card.w - 32, 90), 76, theme.GOLD)
        ui.text(_against_best(result), Box(card.x + 16, card.y + 434, card.w - 32, 40), 22, theme.MUTED)
        heading = (
            f"Splits: {duration(sum(each.built.seconds for each in session.results.values()))} in all"
            if is_deck
            else "Splits"
        )
        ui.text(heading, Box(splits.x + 20, splits.y + 14, splits.w - 40, 44), 26, align="left", bold=True)
        draw_splits(ui, self._splits(result), Box(splits.x + 16, splits.y + 68, splits.w - 32, splits.h - 86))
        ui.text("Progress", Box(plot.x + 20, plot.y + 14, plot.w - 40, 44), 26, align="left", bold=True)
        draw_progress(ui, session.history, Box(plot.x + 8, plot.y + 68, plot.w - 24, plot.h - 80))
        buttons = theme.columns(Box(28, 616, 1224, 80), 4 if not is_deck else 2 + session.has_next, 20)
        ui.button("Pick another", buttons[0], self.back)
        ui.button(
            "Try again", buttons[1], session.start, pygame.K_a, primary=is_deck and not session.has_next
        )
        if session.has_next:
            ui.button("Next card", buttons[2], session.next_card, primary=True)
        elif not is_deck:
            ui.button("Random", buttons[2], partial(self._move_on, self._chance), pygame.K_r)
            ui.button("Next", buttons[3], partial(self._move_on, None), primary=True)

    def _move_on(self, chance: Random | None) -> None:
        card = self._collection.after(self.session.card, self.view.pieces.may_deal, chance)
        self.title, self.session = card.name, PracticeSession(self.view.pieces, [card], self._collection)
        self.session.start()

    def _splits(self, result: PracticeTime) -> list[Split]:
        """A deck is split by card, and a single card by piece."""
        if len(self.session.cards) > 1:
            return [
                Split(
                    each.built.card_name + " (hinted)" * each.built.hinted,
                    each.built.seconds,
                    each.best.seconds if each.best else None,
                )
                for each in self.session.results.values()
            ]
        bests = dict(enumerate(result.best.splits if result.best else ()))
        return [
            Split(f"Piece {index + 1}", at, bests.get(index)) for index, at in enumerate(result.built.splits)
        ]


def _praise(result: PracticeTime) -> str:
    return (
        "A personal best!" if result.is_best else "Solved, with a hint" if result.built.hinted else "Solved!"
    )


def _against_best(result: PracticeTime) -> str:
    if result.built.hinted:
        return "Hinted, so not a best"
    if result.best is None:
        return "Your first time with ticks" if result.built.aided else "Your first unaided time"
    return f"Your best {'was' if result.is_best else 'is'} {duration(result.best.seconds or 0)}"
