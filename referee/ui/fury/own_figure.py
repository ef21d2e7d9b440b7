"""Between cards, a player builds anything and it becomes the next card."""

from collections.abc import Callable
from functools import partial

from referee.arrays import Image, Region
from referee.card_reading.importing import Imported, photographed_card
from referee.cards.card import Card
from referee.language import tr
from referee.modes.fury.session import GameSession
from referee.rules.fury import events as ev
from referee.ui import theme
from referee.ui.app import App
from referee.ui.camera_lost import camera_lost
from referee.ui.cards.one_card import NewCardScreen
from referee.ui.fury.racing import turn_towards
from referee.ui.kit import Button, Drawn, Part, Text, tabs
from referee.ui.picture import PictureView
from referee.ui.vision_thread import VisionThread
from referee.ui.waiting import Waiting
from referee.ui.window import Screen


class OwnFigureScreen(Screen):
    def __init__(
        self, app: App, session: GameSession, vision: VisionThread[object], do: Callable[[ev.Event], None]
    ) -> None:
        self.app, self._session, self._vision, self._do = app, session, vision, do
        self._maker: int | None = None
        self._picture = PictureView()

    def update(self) -> None:
        self._vision.poll()

    def layout(self) -> Part:
        view, frame = self._session.view, self._vision.frame
        state, maker = view.state, view.state.roller if self._maker is None else self._maker
        if frame is None or maker not in view.seats or self._session.table.outages.is_lost:
            return self.titled(tr("Our own figure"), camera_lost())
        image, region = frame.image, view.seats[maker].seat.region
        read = partial(self._read, maker, image, region)
        return self.titled(
            tr("Our own figure"),
            tabs(((p, state.names((p,))) for p in state.racers), maker, partial(setattr, self, "_maker")),
            Drawn(lambda ui, box: self._picture.draw(ui, image, box, region)),
            Text(tr("Build anything with all seven pieces, then take your hands away."), colour=theme.GOLD),
            Button(tr("That is my figure"), read, primary=True, icon="tick", size=theme.LARGE, width=640),
        )

    def _read(self, maker: int, image: Image, region: Region) -> None:
        def offer(found: Imported) -> None:
            upright = found.card.turned(-turn_towards(region, image.shape[1], image.shape[0]))
            deck = self._session.view.state.colour
            self.app.push(
                NewCardScreen(self.app, found._replace(card=upright), deck, partial(self._play, maker))
            )

        left, top, right, bottom = region.bounds
        work = partial(photographed_card, image[top:bottom, left:right], tr("Our figure"))
        self.app.push(Waiting(self.app, tr("Looking for the figure…"), work, offer, tr("That makes no card")))

    def _play(self, maker: int, card: Card) -> None:
        assert card.deck
        self._do(ev.FigureMade(maker, card.id, card.deck))
        self.app.pop()
