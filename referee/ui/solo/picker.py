"""The collection: which cards are solved and how fast. Choose one, or a whole deck, to practise."""

from collections.abc import Callable, Sequence
from functools import partial

from referee.cards.card import Card, Deck
from referee.geometry.figure import rings
from referee.modes.solo.collection import SECTION, Collection, SoloSettings
from referee.records.export import duration
from referee.records.hall import Board
from referee.rules.solo.proof import plays_on_screen
from referee.rules.solo.run import easiest_first
from referee.ui import theme
from referee.ui.app import App
from referee.ui.canvas import Canvas
from referee.ui.cardface import fit_into
from referee.ui.icons import draw_icon
from referee.ui.paging import Pager
from referee.ui.solo.view import SoloScreen
from referee.ui.theme import Box
from referee.ui.waiting import Waiting
from referee.ui.widgets import Widgets

_PIECES = (("screen", "On screen"), ("ticks", "Real, with ticks"), ("plain", "Real, no ticks"))


class CardPicker(SoloScreen):
    """Proving that a card plays on screen takes a moment, so it is asked only of the page in view."""

    def __init__(
        self,
        app: App,
        collection: Collection,
        on_screen: bool,
        deck: Deck,
        practise: Callable[[bool, Sequence[Card], str], None],
    ) -> None:
        super().__init__(app, collection.keeper)
        self.collection, self.on_screen, self._begin = collection, on_screen, practise
        self._pager = Pager(Box(28, 154, 1224, 488), 7, 3)
        self._show(deck)

    def enter(self) -> None:
        self.collection.read()
        self._ticks = self.app.settings.read(SECTION, SoloSettings()).ticks
        board = Board.SCREEN_PRACTICE if self.on_screen else Board.REAL_PRACTICE
        self.bests = self.collection.bests(board, self._ticks and not self.on_screen)

    def practise_deck(self) -> None:
        def playable() -> list[Card]:
            return list(filter(self._is_playable, self.cards))

        begin = partial(self._practise, title=self.deck.theme)
        if self.on_screen:
            self.app.push(Waiting(self.app, "Dealing…", playable, begin, "The deck was not dealt"))
        else:
            begin(self.cards)

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Collection: {} of {} solved".format(*self.collection.count()))
        chosen = "screen" if self.on_screen else "ticks" if self._ticks else "plain"
        ui.chooser("Pieces", Box(680, 16, 444, 50), _PIECES, chosen, self._choose_pieces)
        for deck, box in zip(Deck, theme.columns(Box(28, 84, 1224, 56), len(Deck), 10), strict=True):
            fill = deck.rgb if deck is self.deck else None
            label = "{}  {}/{}".format(deck.theme, *self.collection.count(deck))
            ui.button(label, box, partial(self._show, deck), fill=fill, icon=deck, size=21)
        for card, cell in self._pager.draw(ui, self.cards, Box(28, 656, 230, 52)):
            self._draw_card(ui, card, cell)
        ui.text("Easiest first", Box(278, 656, 300, 52), 22, theme.MUTED, "left")
        ui.button("Race the whole deck", Box(872, 656, 380, 52), self.practise_deck, primary=True, size=23)

    def _draw_card(self, ui: Widgets, card: Card, cell: Box) -> None:
        is_playable = self._is_playable(card)
        hovered = ui.area(card.name, cell, partial(self._choose, card))
        ui.panel(cell, (theme.WHITE if hovered else theme.PAPER) if is_playable else theme.MUTED, 12)
        room = Box(cell.x + 12, cell.y + 9, cell.w - 24, cell.h - 58)

        def paint(sprite: Canvas) -> None:
            sprite.shape(fit_into(rings(card.silhouette), Box((0, 0), room.size).inflate(-2, -2)), theme.INK)

        ui.place(ui.sprite(card, room.size, paint), room.center)
        ui.text(card.name, Box(cell.x + 6, cell.bottom - 47, cell.w - 12, 22), 18, theme.INK, bold=True)
        best = self.bests.get(card.id)
        words = f"Best {duration(best.seconds or 0)}" if best else "No best yet"
        ink = theme.mix(theme.GOOD if best else theme.PAPER, theme.INK, 0.55)
        if not is_playable:
            words, ink = "Real pieces only", theme.INK
        if card.id in self.collection.solved:
            ui.circle((cell.right - 19, cell.y + 19), 14, theme.GOOD)
            draw_icon(ui, "tick", (cell.right - 19, cell.y + 19), 16, theme.INK)
        ui.text(words, Box(cell.x + 6, cell.bottom - 26, cell.w - 12, 20), 15, ink, bold=best is not None)

    def _show(self, deck: Deck) -> None:
        self.deck, self._pager.page = deck, 0
        self.cards = easiest_first([card for card in self.collection.cards if card.deck is deck])

    def _is_playable(self, card: Card) -> bool:
        return not self.on_screen or plays_on_screen(card)

    def _choose(self, card: Card) -> None:
        if self._is_playable(card):
            self._practise([card], card.name)
        else:
            self.app.notify(f"{card.name} cannot be built by turning and snapping. Use real pieces.")

    def _choose_pieces(self, pieces: str) -> None:
        self.on_screen = pieces == "screen"
        if not self.on_screen:
            with self.app.saving():
                self.app.settings.write(SECTION, SoloSettings(ticks=pieces == "ticks"))
        self.enter()

    def _practise(self, cards: Sequence[Card], title: str) -> None:
        self._begin(self.on_screen, cards, title)
