"""Real output of eSpeak NG, recorded to a file in place of a loudspeaker."""

import numpy as np
import pytest

from referee import language
from referee.diagnostics.bench.speech import first_sounds, recording_into
from referee.voice import espeak

pytestmark = pytest.mark.skipif(not espeak.voice_for("en"), reason="eSpeak NG is not installed")


def test_a_call_reaches_the_loudspeaker_in_every_language(tmp_path, monkeypatch):
    for name, value in recording_into(recording := tmp_path / "played.raw").items():
        monkeypatch.setenv(name, value)
    sizes = []
    for _ in first_sounds(recording, language.languages()):
        sizes.append(np.count_nonzero(np.fromfile(recording, np.int16, recording.stat().st_size // 2)))
    assert len(sizes) == 5 and all(np.diff([0, *sizes]) > 0)


def test_a_call_has_no_silence_before_it_and_markup_is_read_out_not_obeyed():
    plain, rate = espeak.synthesise("Ana wins", "en")
    assert 0.4 < len(plain) / rate < 1.5 and np.abs(plain[: rate // 10]).max() > 1000
    assert len(espeak.synthesise('Ana <break time="20s"/> wins', "en")[0]) / rate < 10
    assert espeak.voice_for("xx_YY") is None
