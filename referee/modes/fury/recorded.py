"""Refereeing a recording of a whole game."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from referee.errors import PictureError
from referee.language import ENGLISH, speaking, tr
from referee.modes.fury.commentary import Commentator, tally
from referee.modes.fury.host import Host
from referee.modes.fury.lineup import Lineup
from referee.modes.fury.session import GameSession
from referee.modes.fury.transcript import Replayer, read_transcript, transcript_path
from referee.rules.fury.options import Caller, HouseRules, Match
from referee.rules.fury.state import Phase
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.table.setup.session import TableSetup
from referee.table.table import setting_up


def replayer_for(video: Path, seed: int | None) -> Replayer | None:
    """A recording made by `play --record` has its moves beside it. They are no use with another seed."""
    path = transcript_path(video)
    transcript = read_transcript(path) if path.is_file() else None
    return Replayer(transcript) if transcript and seed in (None, transcript.match.seed) else None


def find_lineup(frames: Iterable[Frame]) -> Lineup:
    """Take frames until the players' squares have been found."""
    table, lineup = setting_up(setup := TableSetup()), Lineup()
    for frame in frames:
        table.step(frame)
        lineup.follow(setup.report, frame)
        if lineup.is_complete(frame.time):
            return lineup
    raise no_squares()


def no_squares() -> PictureError:
    return PictureError(tr("A recorded game must open with each player's square. For one card, use `race`."))


def host_for(lineup: Lineup, rules: HouseRules, seed: int | None) -> Host:
    """Nobody can press a key in a recording, so the camera calls."""
    match = Match(lineup.players, replace(rules, caller=Caller.CAMERA), seed or 0)
    return Host(GameSession(match, lineup.seats))


def call_game(
    source: Source, steward: Replayer | Callable[[Lineup], Host], say: Callable[[str], object]
) -> GameSession:
    """Referee it with no window, as fast as it will go, and say each call."""
    driver = steward if isinstance(steward, Replayer) else steward(find_lineup(source))
    commentator = Commentator(say)
    for frame in source:
        commentator.follow(view := driver.step(frame))
        if view.state.phase is Phase.OVER:
            break
    with speaking(ENGLISH):
        say(tally(driver.session.state))
    return driver.session
