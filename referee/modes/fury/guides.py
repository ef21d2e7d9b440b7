"""Follows the pieces of each Little player, and of anyone who is racing against their extra seconds."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from referee.cards.card import Card
from referee.modes.solo.card_view import CardView
from referee.modes.solo.solving import known_solutions
from referee.rules.fury.state import State
from referee.rules.solo.guide import Guide, guide_for
from referee.rules.solo.matching import ON_TABLE_SLACK
from referee.table.reports import SeatReport

_MEANT = 3  # right pieces; fewer may fit the mirror image by chance


@dataclass(frozen=True)
class Guidance:
    """`card` is the one in play or its mirror image, and `turn` is how the player sees it."""

    card: Card
    guide: Guide = field(default_factory=Guide)
    turn: float = 0.0


class _Follower:
    """Of one player, on one side of the mirror."""

    def __init__(self) -> None:
        self._view, self._seen = CardView(), object()
        self._latest: Guidance | None = None

    def follow(self, seat: SeatReport, card: Card, is_guided: bool) -> Guidance:
        solutions = known_solutions(card)
        on_card = self._view.place(seat, card, solutions, is_guided)
        before = self._latest if self._latest and self._latest.card is card else None
        if before is None or on_card is not self._seen:
            last = before.guide if before else None
            guide = guide_for(
                solutions, on_card.poses, on_card.colours, ON_TABLE_SLACK, last, on_card.patches
            )
            before = self._latest = Guidance(card, guide, on_card.turn)
            self._seen = on_card
        return before


class Guides:
    def __init__(self) -> None:
        self.shown: dict[int, Guidance] = {}
        self._followers = defaultdict[tuple[int, int], _Follower](_Follower)

    def follow(self, state: State, seats: Mapping[int, SeatReport], card: Card | None) -> None:
        """Give no `card` unless a race is running."""
        if card is None or not card.pieces:
            self.shown = {}
            return
        followed = (p for p in state.builders if state.player(p).handicap.is_little or p in state.chasers)
        self.shown = {p: self._best(state, p, seats[p], card) for p in followed if p in seats}

    def _best(self, state: State, player: int, seat: SeatReport, card: Card) -> Guidance:
        """It goes over to the mirror image, if that counts and is plainly what is being built."""
        sides = (card, card.mirrored) if state.may_mirror(player) else (card,)
        arrival, before = state.entrant(player).arrival, self.shown.get(player)
        # Others are met in the middle of a build, which a guide would take for the last figure.
        is_guided = state.player(player).handicap.is_little
        return max(
            (
                self._followers[arrival, index].follow(seat, side, is_guided)
                for index, side in enumerate(sides)
            ),
            key=lambda each: (max(each.guide.count, _MEANT - 1), bool(before and before.card is each.card)),
        )
