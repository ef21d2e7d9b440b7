"""The only internal names that these tests use. When a module moves, change this file and no test."""

from referee.cli.main import program
from referee.diagnostics.bench.rows import ROWS as BENCH_ROWS
from referee.diagnostics.doctor import CHECKS as DOCTOR_CHECKS
from referee.modes.cafe.options import CafeSettings, kept_logo
from referee.modes.fury.regulars import Regulars
from referee.modes.fury.transcript import read_transcript
from referee.modes.solo.collection import SoloSettings
from referee.records import transfer
from referee.records.database import open_records
from referee.records.games import unfinished_game
from referee.records.visits import visits_up_to
from referee.rules.fury.options import HouseRules
from referee.rules.tournament.state import Plan
from referee.settings import Settings
from referee.sources.phone.pairing import load_pairing
from referee.table.setup.profile import load_profile

__all__ = ["BENCH_ROWS", "DOCTOR_CHECKS", "program"]


def settings():
    """The data folder's settings by section, and the notices that reading them gave."""
    file = Settings()
    sections = {
        "general": file.preferences,
        "house_rules": file.read("house rules", HouseRules()),
        "cafe": file.read("cafe", CafeSettings()),
        "players": file.read("players", Regulars()),
        "solo": file.read("solo", SoloSettings()),
        "tournament": file.read("tournament", Plan()),
    }
    return {name: vars(section) for name, section in sections.items()}, file.notices


def prefer(**changes):
    Settings().prefer(**changes)


def game_to_resume():
    with open_records() as database:
        assert database.notice is None
        saved = unfinished_game(database)
    if saved is None:
        return None
    state = saved.state
    return {
        "players": [(player.name, player.members) for player in state.match.players],
        "seated": [(state.player(each).name, len(state.hand(each))) for each in state.seats],
        "rules": vars(state.match.rules),
        "seed": state.match.seed,
        "events": len(saved.log),
        "roller": state.roller_name,
        "dealt": [card.card_id for card in state.drawn],
        "won": [(won.player, won.card.card_id, won.colour, won.side, won.seconds) for won in state.won],
        "card": (state.colour, state.side, state.faces_roller),
        "racing": state.is_racing,
        "paused": state.race.paused,
        "clock": state.race.seconds,
    }


def visits(day):
    with open_records() as database:
        (counts,) = visits_up_to(database, day, 1)
    return counts.started, counts.finished


def restore(path):
    """What it could not carry over."""
    with open_records() as database:
        return transfer.restore(path, database).left_out


def phone():
    return vars(load_pairing())


def logo_size():
    return kept_logo().size


def recorded_game(path):
    transcript = read_transcript(path)
    return transcript.match, [seat.name for seat in transcript.seats], transcript.moves


def table():
    profile = load_profile()
    return {
        "camera": profile.camera,
        "mirrored": profile.mirrored,
        "size": (profile.width, profile.height),
        "seats": [
            {
                "name": seat.name,
                "region": tuple(seat.region),
                "homography": seat.known.to_image.ravel().tolist(),
                "rim": seat.known.rim,
                "colours": list(seat.known.colours),
            }
            for seat in profile.seats
        ],
    }
