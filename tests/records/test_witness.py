import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from referee.arrays import Region
from referee.cards.card import Card, Deck
from referee.cards.library import load_card
from referee.judging.verdict import STRICT
from referee.records import witness
from referee.records.wrong_calls import read_seats, save_dispute
from referee.rules.fury import events as ev
from referee.rules.fury.options import HouseRules, Match, Player
from referee.rules.fury.rules import replay
from referee.sources.frame import Frame
from referee.table.reports import Seat
from referee.vision.scene import SetProfile

MATCH = Match((Player("Zoë"), Player("Ahmed")), HouseRules(), 1)
CAT = load_card("cat")
SEAT = Seat("1", Region(0, 0, 1280, 16), SetProfile(np.diag([40.0, 40, 1])), STRICT)
DEAL = (ev.Rolled(Deck.BLUE), ev.SideChosen(ev.Side.FAN), ev.Dealt("cat", "Cat"))
WON, PENALTY, UNDO = ev.Finished((0,), 15), ev.WrongCall(1, 15, ""), ev.Undone()


@pytest.fixture(autouse=True)
def short_trace(monkeypatch):
    monkeypatch.setattr(witness, "trace_bytes", lambda report: b"%d\n" % report.time)


def dispute_after(*steps, card=CAT):
    """A number is that many seconds of racing, at a frame a second."""
    watching, log, time = witness.Witness(), [], 0
    for step in (ev.FirstRoller(0), *DEAL, *steps):
        for _ in range(step if isinstance(step, int) else 0):
            time += 1
            report = SimpleNamespace(time=time, seats=[SimpleNamespace(seat=SEAT)])
            watching.watch(Frame(np.zeros((16, 2560, 3), np.uint8), time), report, card)
        if not isinstance(step, int):
            watching.follow([*log, step], replay(MATCH, log).phase)
            log.append(step)
    return watching.dispute


@pytest.mark.parametrize(
    ("steps", "kind", "how", "seconds"),
    [
        ((15, WON, ev.Awarded(1)), "finish", "give", (5, 15)),
        ((15, WON, ev.Skipped()), "finish", "skip", (5, 15)),
        ((15, WON, ev.MovedOn(), DEAL[0], UNDO, UNDO, UNDO), "finish", "undo", (5, 15)),
        ((15, WON, UNDO, ev.Paused(15), ev.Awarded(1)), "finish", "undo", (5, 15)),
        ((15, PENALTY, 6, ev.Paused(21), UNDO), "penalty", "undo", (5, 15)),
        ((15, ev.Awarded(1)), None, "give", (5, 15)),
        ((15, WON, ev.MovedOn(), *DEAL, 3, ev.Unclaimed(3), UNDO), "nobody", "undo", (16, 18)),
    ],
)
def test_a_dispute_holds_the_seconds_before_the_call_that_was_taken_back(steps, kind, how, seconds):
    dispute, times = dispute_after(*steps), list(range(seconds[0], seconds[1] + 1))
    assert [frame.time for frame in dispute.frames] == list(map(int, dispute.trace)) == times
    assert ((dispute.story["call"] or {}).get("kind"), dispute.story["taken_back"]["by"]) == (kind, how)


@pytest.mark.parametrize(
    "steps",
    [
        (15, WON),
        (15, ev.Skipped()),
        (15, WON, ev.MovedOn(), UNDO),
        (15, WON, UNDO, ev.Paused(15), ev.Resumed()),
        (15, WON, ev.Awarded(1), ev.MovedOn(), *DEAL),
        (15, WON, ev.MovedOn(), *DEAL, 3, UNDO, UNDO, UNDO, UNDO),
        (15, PENALTY, 25, UNDO),
    ],
    ids=["no overrule", "skipped", "no call undone", "resumed", "next card", "an earlier card", "too late"],
)
def test_there_is_no_dispute_without_a_call_taken_back_and_its_pictures(steps):
    assert dispute_after(*steps) is None


def test_saved_calls_get_folders_of_their_own_with_seats_to_scale_and_no_names(user_folder):
    dispute = dispute_after(2, WON, ev.Awarded(1), card=replace(CAT, name="Ahmed's cat"))
    assert not user_folder.exists()
    folder, second = save_dispute(dispute), save_dispute(dispute)
    assert sorted(user_folder.glob("*/*")) == sorted({folder, second}) != [folder]
    assert not any(b"Ahmed" in file.read_bytes() for file in folder.iterdir())
    facts = json.loads((folder / "call.json").read_text())
    assert (facts["call"]["seats"], facts["taken_back"]["seats"], facts["starts_at"]) == (["1"], ["2"], 1)
    (seat,) = read_seats(folder / "call.json")
    assert (seat.region, seat.known.to_image[0, 0], seat.tolerance) == ((0, 0, 640, 8), 20, STRICT)


def test_a_card_known_only_by_its_outline_is_saved_as_that():
    folder = save_dispute(dispute_after(2, WON, UNDO, card=Card("x", "X", (), traced=CAT.silhouette)))
    assert json.loads((folder / "call.json").read_text())["outline"] and not (folder / "card.svg").exists()
    assert "draw its seven pieces" in (folder / "replay.txt").read_text()
