import re
import stat
import sys
import tempfile
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import referee
from referee.errors import StorageError
from referee.settings import MAX_BYTES, SECTIONS, Preferences, Settings


class Penalty(StrEnum):
    NONE = "none"
    SIT_OUT = "sit-out"


@dataclass(frozen=True)
class Rules:
    strict: bool = False
    cards: int = 5
    limit: float | None = 60.0
    penalty: Penalty = Penalty.NONE
    title: str = ""
    names: tuple[str, ...] = ()


TEXT = """[house rules]
strict = yes
cards = 7
limit = 2.5
penalty = sit-out
title = Café
names = North, Süd
"""
MEANT = Rules(True, 7, 2.5, Penalty.SIT_OUT, "Café", ("North", "Süd"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.ini"


def read(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    settings = Settings(path)
    return settings.read("house rules", Rules()), settings.notices


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_ending_reads_the_same(path, encoding, ending):
    assert read(path, TEXT.replace("\n", ending).encode(encoding)) == (MEANT, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Zoë", "Søren", "Renée\u2019s", "€", "ÄÖÜ", "¿Qué?"])
def test_an_accented_name_in_a_short_file_is_kept(path, name, encoding):
    path.write_bytes(f"[general]\nplayer = {name}\n".encode(encoding))
    assert Settings(path).preferences.player == name


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[house rules]", "# mine\n\n [ House-Rules ] "),
        ("strict = yes", "STRICT=True"),
        ("strict = yes", "Strict: ON  ; for the final"),
        ("cards = 7", "\tcards = 7.0"),
        ("2.5", "2,5"),
        ("[house rules]", "[Housé rules] ; ours"),
        ("Café", "Café ; on the sign"),
        ("Café", '"Café"  # on the sign'),
        ("North, Süd", "North; Süd ; both little"),
        ("sit-out", "'Sit Out'"),
        ("Café", "\u201cCafé\u201d"),
        ("North, Süd", '"North",Süd, '),
        (" = ", "\u00a0=\u00a0"),
    ],
)
def test_the_ways_in_which_people_type_read_the_same(path, old, new):
    assert read(path, TEXT.replace(old, new)) == (MEANT, [])


@pytest.mark.parametrize(
    "line",
    ["strict = maybe", "cards = 2.5", "limit = nan", "limit = 1,000", "penalty = jail", "cards = 1.000"],
)
def test_a_line_that_makes_no_sense_is_named_and_the_rest_is_read(path, line):
    rules, notices = read(path, f"[house rules]\ntitle = kept\n{line}")
    assert rules == Rules(title="kept")
    assert len(notices) == 1
    assert line in notices[0]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("crads = 3", "'crads' under [house_rules]"),
        ("[house ruls]\ncards = 3", "[house_ruls] was ignored"),
        ("\ncards 3", "line 4 could not be read"),
        ("[house rules] cards = 3", "line 3 could not be read"),
        ("cards = 3\ncards = 5", "'cards' is given more than once"),
    ],
)
def test_what_is_passed_over_is_named_and_outlasts_a_save(path, lines, words):
    rules, (notice,) = read(path, f"[house rules]\ntitle = kept\n{lines}")
    assert rules == Rules(title="kept") and words in notice
    Settings(path).prefer(muted=True)
    assert lines in path.read_text("utf-8")


@pytest.mark.parametrize("title", ["Team #1", "A;B", "Bo's", '"A ; B"', "\u201cA # B\u201d"])
def test_a_sign_within_a_name_starts_no_comment(path, title):
    assert read(path, f"[house rules]\ntitle = {title} ; ours")[0].title == title.strip('"\u201c\u201d')


@pytest.mark.parametrize("shift", range(4))
def test_an_accent_in_the_first_line_is_not_taken_for_utf_16(path, shift):
    assert read(path, f"; Zoé {' ' * shift}\r\n{TEXT}".encode("cp1252")) == (MEANT, [])


def test_comments_and_order_outlast_a_save(path):
    text = """# Ours
[General]
; the ceiling camera is 2
Full Screen = no #too bright
player = "A ; B"  ; the host
version = 1

# For Fridays
[house rules]
"""
    path.write_text(text)
    Settings(path).prefer(full_screen=True, player="East", muted=True)
    changed = text.replace("no #", "yes #").replace('"A ; B" ', "East").replace("= 1\n", "= 1\nmuted = yes\n")
    assert path.read_text() == changed


def test_an_old_value_is_migrated_and_a_given_up_cameras_address_goes(path):
    path.write_text("[house_rules]\ncards = all\n[camera]\nstream = http://cam:Wren77@camera.invalid\n")
    assert not Settings(path).notices
    assert path.read_text() == "[house_rules]\ncards = all-decks\n[camera]\n"


@pytest.mark.parametrize(
    "line",
    [
        "camera = http://cam:Wren77@camera.invalid/v",
        "camera = rtsp://camera.invalid/Wren77",
        "camera = cam:Wren77@camera.invalid/v",
        "camera url = http://cam:Wren77@camera.invalid/v",
        "mirrored = http://cam:Wren77@camera.invalid/v",
        "password = Wren77",
        "password Wren77",
        "[camera]\nPassword = Wren77",
        "http://cam:Wren77@camera.invalid/v",
        "camera = 0 ; was http://cam:Wren77@camera.invalid/v",
        "# cam:Wren77@camera.invalid/v",
        "[camera]\naddress = http://cam:Wren77@camera.invalid/v",
    ],
)
def test_a_password_is_neither_quoted_nor_passed_on(path, line):
    path.write_text(f"[general]\nplayer = East\n{line}\n")
    settings = Settings(path)
    assert settings.preferences.player == "East" and "player = East" in settings.without_secrets()
    assert "wren77" not in f"{settings.notices}{settings.without_secrets()}".lower()


@pytest.mark.skipif(sys.platform == "win32", reason="there the folder is the user's alone")
def test_the_file_is_its_users_alone_whoever_saved_it(path):
    for file in (path, damaged := path.with_name("settings.ini.damaged-1")):
        file.touch()
        file.chmod(0o644)
    settings = Settings(path)
    assert stat.S_IMODE(path.stat().st_mode) == stat.S_IMODE(damaged.stat().st_mode) == 0o600
    settings.prefer(muted=True)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_every_section_that_the_program_uses_is_listed():
    sources = (file.read_text("utf-8") for file in Path(referee.__file__).parent.rglob("*.py"))
    used = {name.replace(" ", "_") for text in sources for name in re.findall('SECTION = "(.*?)"', text)}
    assert used == set(SECTIONS) - {"general"}


@pytest.mark.parametrize(
    "content", [b"\x89PNG\r\n\x1a\n\0\0\0", b"[general]\nwhat is this", b"#" * (MAX_BYTES + 1)], ids=len
)
def test_an_unreadable_file_is_set_aside(path, content):
    rules, notices = read(path, content)
    assert rules == Rules()
    assert "damaged-1" in notices[0]
    assert path.with_name("settings.ini.damaged-1").read_bytes() == content


def test_newer_settings_are_refused_and_never_overwritten(path):
    settings = Settings(path)
    path.write_text("Version = 2")
    with pytest.raises(StorageError, match="newer version"):
        Settings(path)
    with pytest.raises(StorageError, match="newer version"):
        settings.prefer(muted=True)
    assert path.read_text() == "Version = 2"


def test_saving_keeps_what_was_edited_meanwhile(path):
    settings = Settings(path)
    path.write_text(f"player = East\n{TEXT}[later]\nidea = 100%\n", "utf-16")
    settings.prefer(muted=True)
    assert Settings(path).read("house rules", Rules()) == MEANT
    assert Settings(path).preferences == Preferences(muted=True, player="East")
    assert "idea = 100%" in path.read_text("utf-8")


def test_choices_that_cannot_be_saved_still_hold(path):
    path.write_text("a file where the folder should be")
    settings = Settings(path / "settings.ini")
    with pytest.raises(StorageError):
        settings.prefer(muted=True)
    assert settings.preferences.muted


@given(
    st.builds(
        Rules,
        st.booleans(),
        st.integers(-(10**9), 10**9),
        st.none() | st.floats(allow_nan=False, allow_infinity=False),
        st.sampled_from(Penalty),
        st.text(),
        st.lists(st.text(), max_size=4).map(tuple),
    )
)
def test_whatever_is_written_is_read_back(rules):
    with tempfile.TemporaryDirectory() as folder:
        Settings(Path(folder, "settings.ini")).write("house rules", rules)
        assert Settings(Path(folder, "settings.ini")).read("house rules", Rules()) == rules


@given(
    st.binary()
    | st.lists(st.sampled_from([*TEXT.splitlines(True), *'=:[]"\\,\n']) | st.text(max_size=3)).map("".join)
)
def test_no_content_crashes_the_reader_or_is_lost(content):
    with tempfile.TemporaryDirectory() as folder:
        rules, _ = read(Path(folder, "settings.ini"), content)
        assert isinstance(rules.cards, int)
        (kept,) = Path(folder).iterdir()
        assert kept.read_bytes() == (content if isinstance(content, bytes) else content.encode())
