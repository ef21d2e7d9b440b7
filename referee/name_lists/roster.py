"""Adding names to those who have entered, so that no two players go by the same."""

from collections.abc import Mapping, Sequence
from itertools import count

from referee.language import tr
from referee.name_lists.sheets import ListError
from referee.records.names import MAX_NAME_LENGTH, clean_name, name_key
from referee.rules.tournament.state import MOST_PLAYERS


class RepeatedNameError(ListError):
    """Try again with `{key: whether they are two players}`."""

    def __init__(self, name: str) -> None:
        super().__init__(tr("{name} is on the list twice. Is that one player, or two?", name=name))
        self.key = name_key(name)


def newcomers(
    listed: Sequence[str], entered: Sequence[str] = (), are_two: Mapping[str, bool] | None = None
) -> list[str]:
    """The names as they are to join those already `entered`."""
    answers = are_two or {}
    names, taken = list[str](), {name_key(name) for name in entered}
    for name in map(clean_name, listed):
        if (key := name_key(name)) in taken:
            if key not in answers:
                raise RepeatedNameError(name)
            if not answers[key]:
                continue
            numbered = (f"{name[: MAX_NAME_LENGTH - 4].strip()} {number}" for number in count(2))
            name = next(each for each in numbered if name_key(each) not in taken)
        names.append(name)
        taken.add(name_key(name))
        if len(taken) > MOST_PLAYERS:
            raise ListError(
                tr("That makes more than {most_players} players. Leave some out.", most_players=MOST_PLAYERS)
            )
    return names
