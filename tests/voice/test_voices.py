import sys
from types import SimpleNamespace

import pytest

from referee.voice import voices
from referee.voice.voices import nearest


@pytest.mark.parametrize(
    ("locale", "tag"),
    [("en_GB", "en-GB"), ("en_001", "en-US"), ("fr_CA", "fr_FR"), ("zh_Hans", "zh-CN"), ("de", None)],
)
def test_the_nearest_voice_is_chosen(locale, tag):
    tags = ["zh-HK", "en-US", "en-GB", "fr_FR", "zh-CN", "fry"]
    assert nearest(locale, tags) == (tags.index(tag) if tag else None)


class Backend:
    def __init__(self, name, *tags):
        self.name, self.voices_count, self.voice, self.said = name, len(tags), 1, []
        self.get_voice_language, self.get_voice_name = tags.__getitem__, str

    def speak(self, words, interrupt):
        self.said.append((words, interrupt))


def test_windows_speaks_with_the_users_own_voice_or_any_in_the_language(monkeypatch):
    backends = {"one": Backend("OneCore", "en-US", "en-US"), "sapi": Backend("SAPI", "de-DE", "en-US")}

    def create(kind):
        if kind not in backends:
            raise ValueError
        return backends[kind]

    kinds = SimpleNamespace(AV_SPEECH="av", ONE_CORE="one", SAPI="sapi")
    monkeypatch.setitem(sys.modules, "prism", SimpleNamespace(BackendId=kinds, PrismError=RuntimeError))
    monkeypatch.setattr(voices, "_prism_context", lambda _: SimpleNamespace(create=create))
    monkeypatch.setattr(voices, "sys", SimpleNamespace(platform="win32"))
    english, german, french = (voices.find_voice(None, locale) for locale in ("en_GB", "de", "fr"))
    assert (english.name, german.name, french) == ("OneCore, 1", "SAPI, 0", None)
    german.say("Rot")
    assert (backends["sapi"].voice, backends["sapi"].said) == (0, [("Rot", True)])
