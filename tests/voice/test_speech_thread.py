import threading
import time

import pytest

from referee import language
from referee.voice.speech_thread import STALE, SpeechThread


class SlowVoice:
    """It is found only once `is_ready` is set, and speaks until it is told that it has finished."""

    name = "slow"

    def __init__(self):
        self.now, self.done, self.is_speaking, self.is_ready = 0.0, [], False, threading.Event()

    def find(self, locale):
        assert self.is_ready.wait(30)
        return self if locale.startswith("en") else None

    def say(self, words):
        if words == "fail":
            raise OSError
        self.done.append(words)
        self.is_speaking = True

    def stop(self):
        self.done.append("(stop)")
        self.is_speaking = False


@pytest.fixture
def voice():
    return SlowVoice()


@pytest.fixture
def thread(voice):
    made = SpeechThread(voice.find, lambda: voice.now)
    yield made
    voice.is_ready.set()
    made.close()


def until(is_so):
    for _ in range(6000):
        if is_so():
            return
        time.sleep(0.005)
    pytest.fail("it never happened")


def test_a_stuck_voice_holds_nobody_up_and_then_says_only_the_latest_call(thread, voice):
    for words in ("3", "2", "1"):
        thread.say(words)
    assert thread.is_busy and not voice.done
    voice.is_ready.set()
    until(lambda: voice.done)
    assert voice.done == ["1"]


def test_a_stale_call_is_dropped(thread, voice):
    thread.say("Go!")
    voice.now += STALE + 0.1
    voice.is_ready.set()
    until(lambda: not thread.is_busy)
    assert thread.has_voice and not voice.done


def test_a_new_call_cuts_off_the_old_and_closing_stops_it(thread, voice):
    voice.is_ready.set()
    for words in ("old", "new"):
        thread.say(words)
        until(lambda words=words: words in voice.done)
    thread.close()
    until(lambda: not thread.is_busy)
    assert voice.done == ["old", "(stop)", "new", "(stop)"]


def test_it_is_busy_until_the_voice_has_finished(thread, voice):
    voice.is_ready.set()
    voice.now = 10
    thread.say("Red")
    until(lambda: voice.is_speaking)
    assert thread.is_busy
    voice.now, voice.is_speaking = 12, False
    until(lambda: not thread.is_busy)
    assert voice.done == ["Red"]


def test_a_language_with_no_voice_is_not_spoken_in_another(thread, voice):
    voice.is_ready.set()
    language.use("fr")
    thread.say("Rouge")
    until(lambda: not thread.is_busy)
    assert not thread.has_voice and not voice.done


def test_a_voice_that_fails_is_tried_again_at_the_next_call(thread, voice):
    voice.is_ready.set()
    thread.say("fail")
    until(lambda: not thread.is_busy)
    thread.say("Red")
    until(lambda: voice.done)
    assert voice.done == ["Red"]
