"""Records with some of everything in them."""

from datetime import date

from referee.cards.card import Deck
from referee.records.games import GameRecord, unfinished_game
from referee.records.hall import Board, CardTime, HallOfFame
from referee.records.visits import count_visit, visits_up_to
from referee.rules.fury import events as ev
from referee.rules.fury.options import Goal, HouseRules, Match, Player
from referee.rules.fury.rules import replay

DAY = date(2026, 3, 1)
# A team's long names spill over from one page into the next.
TEAM = Player("O'Neil; --", tuple(letter * 100 for letter in "李明东南西北春夏秋冬山川日月"))
MATCH = Match((TEAM, Player("South")), HouseRules(goal=Goal.RAINBOW), seed=3)
LOG = [ev.FirstRoller(1)] + [
    event
    for n, deck in enumerate(Deck)
    for event in (
        ev.Rolled(deck),
        ev.SideChosen(ev.Side.FAN),
        ev.Dealt(deck, "A card"),
        ev.Finished((0,), 9.5 + n),
        ev.MovedOn(),
    )
]


def save(record, log):
    record.save(replay(MATCH, log), log)


def fill(database, scores):
    hall = HallOfFame(database)
    with database.transaction():
        for n in range(scores):
            if n % 2:
                built = CardTime(
                    f"Player {n}", "cat", "Cat", n / 7, splits=(1.5,), daily=str(DAY), claim="AB"
                )
                hall.save_time(Board.CAFE, built)
            else:
                hall.save_run(Board.REAL_RUNS, f"Player {n}", 1, n)
    count_visit(database, DAY, 3, 2)
    save(GameRecord(database), LOG[:8])


def everything(database):
    entries = [dict(row) for row in database.rows("SELECT * FROM entries ORDER BY id")]
    return {"entries": entries, "game": unfinished_game(database), "visits": visits_up_to(database, DAY, 1)}
