from referee.records.database import Database
from referee.records.games import GameRecord, unfinished_game
from referee.records.hall import HallOfFame
from referee.records.people import Games, People
from referee.rules.fury import events as ev
from referee.rules.fury.options import LEVELS, HouseRules, Match, Player
from referee.rules.fury.rules import replay
from referee.rules.fury.state import Phase
from tests.rules.fury.test_rules import deal

PAIR = Player("Big"), Player("Kid")
CLEARED = [*deal(), ev.TookLead((0,), 9.0), ev.Finished((0, 1), 30.0), ev.MovedOn()]
LOST = [*deal(), ev.TookLead((0,), 9.0), ev.Unclaimed(180.0), ev.MovedOn()]


def play(*events, players=PAIR):
    return replay(Match(players, HouseRules(), 1, together=True), [ev.FirstRoller(0), *events])


def test_the_table_wins_with_five_cards_in_less_and_less_time_and_no_triple():
    assert [play(*CLEARED * count).time_limit for count in range(5)] == [180, 150, 120, 90, 60]
    assert not play(*CLEARED * 2, deal()[0]).triple_open
    state = play(*LOST * 2, *CLEARED * 5)
    assert (state.phase, state.winners) == (Phase.OVER, (0, 1))


def test_the_clock_wins_with_three_unless_the_last_is_overruled_or_skipped():
    state = play(*CLEARED, *LOST * 3)
    assert (state.phase, state.winners) == (Phase.OVER, ())
    for event, cleared in ((ev.Awarded(1), 1), (ev.Skipped(), 0)):
        state = play(*(LOST * 3)[:-1], event)
        assert (state.is_decided, len(state.lost), len(state.hand(0))) == (False, 2, cleared)


def test_a_childs_level_is_the_whole_tables_and_a_newcomer_shares_its_cards():
    players = PAIR[0], Player("Kid", handicap=LEVELS["Little"])
    state = play(*CLEARED, ev.Joined(0, Player("New")), ev.Left(0), players=players)
    assert (state.time_limit, state.still_needs(2), state.taken_away) == (170, 2, ())


def test_it_is_resumed_as_it_stood_and_counts_as_played_with_no_wins_or_times():
    record, log = GameRecord(database := Database()), [ev.FirstRoller(0), *CLEARED * 5]
    record.save(state := play(*log[1:5]), log[:5])
    assert unfinished_game(database).state == state and state.race.leaders == (0,)
    record.save(play(*log[1:]), log)
    assert People(HallOfFame(database)).games("Kid") == Games(1, 0, {})
    assert len(database.rows("SELECT * FROM entries")) == 2
