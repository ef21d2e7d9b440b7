import datetime
import plistlib
from random import Random

import pytest

from referee import language
from referee.language import later, shown_name, tr_n
from referee.rules.cafe.names import friendly_name, is_friendly
from referee.rules.fury.options import HouseRules


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "de_DE@euro"}, "de"),
        ({"LANG": "zh_CN.GB18030"}, "zh_Hans"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "es_MX.UTF-8"}, "es"),
        ({"LC_ALL": "fr_FR.UTF-8", "LANGUAGE": "eu:de:es"}, "de"),
        ({"LANG": "is_IS.UTF-8"}, "en"),
        ({"LANG": "POSIX"}, "en"),
        ({"LANG": "../../fr"}, "en"),
        ({"LANG": "fr_FR.UTF-8", "chosen": "es"}, "es"),
        ({"LANG": "fr_FR.UTF-8", "chosen": "klingon"}, "fr"),
    ],
)
def test_the_language_is_the_chosen_one_or_else_the_systems(system, variables, code):
    system(**variables)
    assert language.current() == code


def test_a_mac_without_variables_is_asked_for_its_preferences(system, tmp_path, monkeypatch):
    (file := tmp_path / "Library/Preferences/.GlobalPreferences.plist").parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hans-US", "en"], "AppleLocale": "zh_US"}))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr("sys.platform", "darwin")
    system()
    assert (language.current(), language.paper()) == ("zh_Hans", "letter")


@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        ("en_GB", "12,345.6|5.34 s|1:05.3|9 March 2027|a4|,."),
        ("en_US", "12,345.6|5.34 s|1:05.3|March 9, 2027|letter|,."),
        ("es_ES", "12.345,6|5,34 s|1:05,3|9 de marzo de 2027|a4|;,"),
        ("es_MX", "12,345.6|5.34 s|1:05.3|9 de marzo de 2027|letter|,."),
        ("fr_CA", "12 345,6|5,34 s|1:05,3|9 mars 2027|letter|;,"),
        ("de_DE", "12.345,6|5,34 s|1:05,3|9. März 2027|a4|;,"),
        ("zh_CN", "12,345.6|5.34 秒|1:05.3|2027年3月9日|a4|,."),
        ("ru_RU", "12,345.6|5.34 s|1:05.3|9 March 2027|a4|;,"),
    ],
)
def test_numbers_dates_paper_and_csv_follow_the_locale(system, locale, expected):
    system(LANG=f"{locale}.UTF-8")
    numbers = language.number(12345.6, 1), language.seconds(5.34), language.clock(65.3, 1)
    day = language.date_text(datetime.date(2027, 3, 9))
    written = "|".join((*numbers, day, language.paper(), "".join(language.csv_marks())))
    assert written.replace("\u00a0", " ") == expected


def test_a_swiss_spreadsheet_has_semicolons_and_decimal_points(system):
    system(LANG="de_CH.UTF-8")
    assert language.csv_marks() == (";", ".")


def test_paper_and_spreadsheets_stay_the_computers_in_any_language(system):
    system("de", LANG="en_US.UTF-8")
    assert (language.number(1.5, 1), language.paper(), language.csv_marks()) == ("1,5", "letter", (",", "."))


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("fr", ["Bo 2", "Bo 10", "eddy", "Élodie", "Emma", "Œdipe", "Zoé"]),
        ("es", ["Nuria", "Ñaki", "Óscar"]),
        ("de", ["Ärger", "Azra", "Ñaki", "Nuria"]),
        ("zh_Hans", ["Zoé", "阿明", "李华", "王芳", "张伟"]),
    ],
)
def test_names_sort_as_the_language_does(code, names):
    language.use(code)
    keys = list(map(language.sort_key, names))
    assert keys == sorted(keys)


@pytest.mark.parametrize(("code", "row"), [("en", "QWERTY"), ("fr", "AZERTY"), ("de", "QWERTZ")])
def test_the_touch_keyboard_has_the_languages_layout(code, row):
    language.use(code)
    assert language.keyboard_rows()[1].startswith(row)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["0 points", "1 point", "2 points"]),
        ("fr", ["0 point", "1 point", "2 points"]),
        ("zh_Hans", ["0 分", "1 分", "2 分"]),
    ],
)
def test_plurals_follow_the_language(code, expected):
    language.use(code)
    assert [tr_n("{n} point", "{n} points", n) for n in range(3)] == expected


def test_a_message_made_early_follows_a_switch_and_leaves_a_users_braces_alone():
    message = later("Winner: {name}", name="{name} %s")
    language.use("es")
    assert str(message) == "Gana {name} %s"


def test_stand_ins_are_translated_and_typed_names_are_not():
    language.use("fr")
    stored = ["Player 2", "Guest", "Winner", "Winner 2"]
    assert list(map(shown_name, stored)) == ["Joueur 2", "Invité", "Winner", "Winner 2"]


def test_a_made_up_name_is_in_the_language_and_still_known_after_a_switch():
    names = set()
    for code in language.languages():
        language.use(code)
        names.add(friendly_name(Random(1), ()))
    assert len(names) == len(language.languages()) and all(map(is_friendly, names))


@pytest.mark.parametrize("rule", ["time_limit", "cuts_every"])
def test_a_house_rule_out_of_range_is_explained_in_the_language(rule):
    language.use("fr")
    with pytest.raises(ValueError, match="nombre de secondes"):
        HouseRules(**{rule: -1})
