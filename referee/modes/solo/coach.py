"""The coach: it follows one card's build, ticks each piece, and points to the next when that is wanted."""

from collections.abc import Sequence

from referee.cards.card import Card
from referee.geometry.pieces import Pose
from referee.modes.scorekeeper import Scorekeeper
from referee.modes.solo.pieces import Pieces
from referee.modes.solo.solving import known_solutions
from referee.records.people import Build
from referee.rules.solo.guide import Guide, Help, guide_for
from referee.rules.solo.journey import PATIENCE, Journey, Leg, stars_for
from referee.rules.solo.run import easiest_first

_BLINK = 1.0  # seconds; a tick that comes back so soon was only hidden
_MUDDLED_AFTER = 12.0  # seconds with no move to show and no hand in the way


class Coach:
    """For a card that is laid out already. `ticks` counts each time that a piece has gone right."""

    def __init__(self, pieces: Pieces, card: Card, step: Help = Help.COLOURS) -> None:
        self.pieces, self.card, self.step = pieces, card, step
        self.guide = Guide()
        self.ticks = self.nudges = self._starts = 0
        self.is_nudging = False
        self._right_at: dict[Pose, float] = {}
        self._got_on_at = self._updated_at = pieces.seconds
        self._muddled_for = 0.0
        self._seen: object = None
        self.update()

    @property
    def is_pointing(self) -> bool:
        return self.is_nudging or self.step is Help.COLOURS

    @property
    def asks_to_spread(self) -> bool:
        """Pieces that lie apart can always be read, so this is the way out of any muddle."""
        return self.pieces.is_heaped or self._muddled_for > _MUDDLED_AFTER

    @property
    def _has_a_move(self) -> bool:
        """Not if flush pieces may be misread, so that all seem right, or the next is lost among them."""
        laid, slot = self.pieces.on_card, self.guide.next
        return not laid.is_inferred or bool(slot and (slot.piece or not laid.patches))

    def nudge(self) -> None:
        """Point, until one more piece is right."""
        self.nudges += not self.is_nudging
        self.is_nudging = True

    def update(self) -> None:
        laid, solutions, now = self.pieces.on_card, known_solutions(self.card), self.pieces.seconds
        before = [slot.place for slot in self.guide.slots if slot.is_right]
        if self._seen != (laid, solutions):
            self._seen, slack = (laid, solutions), self.pieces.slack
            self.guide = guide_for(solutions, laid.poses, laid.colours, slack, self.guide, laid.patches)
        self.pieces.lead_to(self.guide.figure)
        right = [slot.place for slot in self.guide.slots if slot.is_right]
        is_begun_afresh = laid.starts > self._starts
        is_new = any(
            is_begun_afresh or (place not in before and self._right_at.get(place, -_BLINK) <= now - _BLINK)
            for place in right
        )
        self._starts = laid.starts if laid.poses else self._starts
        self._right_at |= dict.fromkeys(right, now)
        if not laid.has_hands:
            self._muddled_for = 0.0 if self._has_a_move else self._muddled_for + now - self._updated_at
        self._updated_at = now
        if is_new and len(right) >= len(before):
            self.ticks, self.is_nudging, self._got_on_at = self.ticks + 1, False, now
        elif not laid.poses:
            self._got_on_at = now
        elif self.guide.next and now > self._got_on_at + PATIENCE[self.step]:
            self.nudge()


class JourneySession:
    """One player's way along the path. `stars` are those of the card in hand, once it is finished."""

    def __init__(self, pieces: Pieces, cards: Sequence[Card], keeper: Scorekeeper) -> None:
        self.pieces, self.keeper = pieces, keeper
        self._path = easiest_first([card for card in cards if card.pieces])
        self.coach: Coach | None = None
        self.stars = 0
        self.read()

    def read(self) -> None:
        builds = []
        with self.keeper.carefully():
            builds = self.keeper.people.builds(self.keeper.player)
        self._go_on([Leg(each.card_id, each.stars, Help(each.step)) for each in builds if each.stars])

    def start(self, card: Card | None = None, step: Help | None = None) -> None:
        card = card or self.next_card
        self.pieces.lay_out(card)
        self.coach, self.stars = Coach(self.pieces, card, self.step if step is None else step), 0

    def update(self) -> None:
        self.pieces.update()
        if not (coach := self.coach) or self.stars:
            return
        coach.update()
        if self.pieces.is_finished:
            card, self.stars = coach.card, stars_for(coach.nudges)
            if card in self._path:
                build = Build(card.id, card.name, self.pieces.seconds, self.stars, coach.step)
                with self.keeper.carefully():
                    self.keeper.people.save_build(self.keeper.player, build)
                self._go_on([*self.journey.legs, Leg(card.id, self.stars, coach.step)])

    def _go_on(self, legs: Sequence[Leg]) -> None:
        self.journey = Journey(self._path, legs)
        self.next_card, self.step = self.journey.next_card(self.pieces.may_deal), self.journey.step
