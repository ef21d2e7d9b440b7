"""The collection: which cards are solved and how fast. Choose one, or a whole deck, to practise."""

from collections.abc import Callable, Sequence
from functools import partial

from referee.cards.card import Card, Deck
from referee.language import later, tr, tr_n
from referee.modes.solo.collection import SECTION, Collection, SoloSettings
from referee.records.export import duration
from referee.records.hall import Board
from referee.rules.solo.proof import plays_on_screen
from referee.rules.solo.run import easiest_first
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import shape_of
from referee.ui.kit import Button, Icon, Pages, Part, Pressable, Row, Text, Title, buttons, tabs
from referee.ui.waiting import Waiting
from referee.ui.window import Screen

_PIECES = {"screen": later("On screen"), "ticks": later("Real, with ticks"), "plain": later("Real, no ticks")}
REAL_ONLY = later("{card} cannot be built by turning and snapping. Use real pieces.")


def solved_words(collection: Collection) -> str:
    solved, total = collection.count()
    return tr_n("{n} of {total} solved", "{n} of {total} solved", solved, total=total)


class CardPicker(Screen):
    """Proving that a card plays on screen takes a moment, so it is asked only of the page in view."""

    def __init__(
        self,
        app: App,
        collection: Collection,
        on_screen: bool,
        deck: Deck,
        practise: Callable[[bool, Sequence[Card]], None],
    ) -> None:
        self.app, self.collection, self.on_screen, self._practise = app, collection, on_screen, practise
        self._show(deck)

    def enter(self) -> None:
        self._ticks = self.app.settings.read(SECTION, SoloSettings()).ticks and not self.on_screen
        board = Board.SCREEN_PRACTICE if self.on_screen else Board.REAL_PRACTICE
        self.bests = self.collection.bests(board, self._ticks)

    def practise_deck(self) -> None:
        playable, begin = filter(self._is_playable, self.cards), partial(self._practise, self.on_screen)
        self.app.push(
            Waiting(self.app, tr("Dealing…"), partial(list, playable), begin, tr("The deck was not dealt"))
        )

    def layout(self) -> Part:
        pieces = "screen" if self.on_screen else "ticks" if self._ticks else "plain"
        foot = Row(
            self._pages.turner(self.cards),
            tabs(_PIECES.items(), pieces, self._choose_pieces),
            Button(tr("Race the whole deck"), self.practise_deck, primary=True, size=22, grow=1),
            gap=24,
        )
        cards = self._pages.grid(self.cards, self._card, 6)
        tally = Title(solved_words(self.collection), 26, theme.GOLD)
        return self.titled(tr("Collection"), buttons(*map(self._tab, Deck)), cards, foot, tools=[tally])

    def _tab(self, deck: Deck) -> Part:
        label = "{}  {}/{}".format(deck.theme_title, *self.collection.count(deck))
        fill = deck.rgb if deck is self.deck else None
        return Button(label, partial(self._show, deck), fill=fill, icon=deck, size=21)

    def _card(self, card: Card) -> Part:
        is_playable, best = self._is_playable(card), self.bests.get(card.id)
        words = tr("Real pieces only") if not is_playable else duration(best.seconds or 0) if best else ""
        tick = card.id in self.collection.solved and Icon("tick", 20, theme.INK, theme.GOOD)
        return Pressable(
            card.title,
            partial(self._choose, card),
            shape_of(card),
            Title(card.title, 18, theme.INK, height=34),
            Row(tick, Text(words, 16, theme.INK, lines=1), gap=6, height=20),
            fill=theme.PAPER if is_playable else theme.MUTED,
            pad=6,
            gap=0,
        )

    def _show(self, deck: Deck) -> None:
        self.deck, self._pages = deck, Pages(18)
        self.cards = easiest_first([card for card in self.collection.cards if card.deck is deck])

    def _is_playable(self, card: Card) -> bool:
        return not self.on_screen or plays_on_screen(card)

    def _choose(self, card: Card) -> None:
        if self._is_playable(card):
            self._practise(self.on_screen, [card])
        else:
            self.app.notify(REAL_ONLY(card=card.title))

    def _choose_pieces(self, pieces: str) -> None:
        self.on_screen = pieces == "screen"
        if not self.on_screen:
            self.app.keep(SECTION, SoloSettings(ticks=pieces == "ticks"))
        self.enter()
