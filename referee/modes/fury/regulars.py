"""What is remembered of people from one game to the next, by name: their level and their side."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from referee.records.names import MAX_NAME_LENGTH, name_key
from referee.rules.fury.options import LEVELS, Handicap, Player, Side, is_default_name

SECTION = "players"  # of the settings file


@dataclass(frozen=True)
class Regulars:
    learner: tuple[str, ...] = ()
    little: tuple[str, ...] = ()
    expert_side: tuple[str, ...] = ()
    no_camera: tuple[str, ...] = ()
    """Who last played with no camera, in order. With one, the saved table has the names."""

    def handicap(self, name: str) -> Handicap:
        return LEVELS[
            "Little" if _has(self.little, name) else "Learner" if _has(self.learner, name) else "Regular"
        ]

    def side(self, name: str) -> Side:
        return Side.EXPERT if _has(self.expert_side, name) else Side.FAN

    def knowing(self, players: Iterable[Player]) -> "Regulars":
        known = self
        for player in (each for each in players if not is_default_name(each.name)):
            known = replace(
                known,
                learner=_listing(known.learner, player.name, player.handicap == LEVELS["Learner"]),
                little=_listing(known.little, player.name, player.handicap == LEVELS["Little"]),
                expert_side=_listing(known.expert_side, player.name, player.side is Side.EXPERT),
            )
        return known


def _has(names: Iterable[str], name: str) -> bool:
    return any(name_key(each[:MAX_NAME_LENGTH]) == name_key(name[:MAX_NAME_LENGTH]) for each in names)


def _listing(names: tuple[str, ...], name: str, is_listed: bool) -> tuple[str, ...]:
    return tuple(each for each in names if not _has([each], name)) + (name,) * is_listed
