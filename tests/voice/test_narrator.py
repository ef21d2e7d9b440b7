import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.settings import Speech
from referee.voice.lines import advice, call, remark, spoken
from referee.voice.narrator import Narrator
from tests.voice.mouths import Transcript


class Stage:
    def __init__(self):
        self.mouth, self.now, self.scene, self.speech = Transcript(), 0.0, object(), Speech.EVERYTHING
        self.narrator = Narrator(self.mouth)

    def show(self, *lines, seconds=0.1):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            self.narrator.follow(self.scene, lines, self.now, self.speech)
        return self.mouth.take()


@pytest.fixture
def stage():
    return Stage()


def test_a_line_is_said_once_and_again_only_on_another_occasion(stage):
    assert stage.show(call("Go!", occasion=1), seconds=30) == ["Go!"]
    assert stage.show(call("Go!", occasion=2)) == ["Go!"]


def test_calls_that_come_together_are_said_together(stage):
    assert stage.show(call("Red"), call("Ana, pick a side.")) == ["Red. Ana, pick a side."]


def test_a_call_cuts_in_and_a_remark_waits_its_turn(stage):
    stage.show()
    stage.mouth.is_busy = True
    assert stage.show(remark("Score"), call("Won"), seconds=2) == ["Won."]
    stage.mouth.is_busy = False
    assert stage.show(remark("Score"), call("Won")) == ["Score."]


def test_a_remark_that_is_no_longer_true_by_its_turn_is_dropped(stage):
    stage.mouth.is_busy = True
    stage.show(remark("Score"))
    stage.mouth.is_busy = False
    assert stage.show(seconds=2) == []


def test_advice_that_flickers_is_not_said_and_advice_that_returns_does_not_nag(stage):
    light = advice("More light")
    assert stage.show(light, seconds=0.5) + stage.show() + stage.show(light, seconds=0.5) == []
    assert stage.show(light, seconds=1) == ["More light."]
    assert stage.show(seconds=5) + stage.show(light, seconds=30) == []
    assert stage.show(seconds=21) + stage.show(light, seconds=1) == ["More light."]


@pytest.mark.parametrize(
    ("speech", "said"),
    [(Speech.OFF, []), (Speech.CALLS, ["A.", "B."]), (Speech.EVERYTHING, ["A.", "B.", "C."])],
)
def test_the_setting_decides_how_much_is_said(stage, speech, said):
    stage.speech = speech
    assert stage.show(call("A"), remark("B"), advice("C"), seconds=2) == said


def test_switching_off_stops_a_call_and_what_was_missed_stays_unsaid(stage):
    stage.show(call("A"))
    stage.mouth.is_busy, stage.speech = True, Speech.OFF
    assert stage.show(call("B")) == [] and not stage.mouth.is_busy
    stage.speech = Speech.EVERYTHING
    assert stage.show(call("B"), seconds=2) == []


def test_another_screen_stops_a_call_and_starts_afresh(stage):
    stage.show(remark("A"))
    stage.mouth.is_busy, stage.scene = True, object()
    assert stage.show(remark("A")) == ["A."]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Zoé O'Neil-Ng", "Zoé O'Neil-Ng."),
        ("李明", "李明."),
        ("अनु", "अनु."),
        ('<break time="9s"/>Al', "break time 9s Al."),
        ("[[volm 0]]Al", "volm 0 Al."),
        ("\x01450SAl\x00", "450SAl."),
        ("\\Vol=0\\ &lt; $(Al)", "Vol 0 lt; Al."),
        ("🦊", ""),
    ],
)
def test_a_name_is_only_ever_text(name, said):
    assert spoken(name) == said


@given(st.text(st.characters(exclude_categories=())))
def test_no_text_keeps_a_character_that_markup_is_made_of(text):
    words = spoken(text)
    assert words.isprintable() and not {*words} & {*'<>[]{}&\\/"$`|'}
