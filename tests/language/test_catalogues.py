import pytest
from babel.messages.catalog import Catalog
from fontTools.ttLib import TTFont

from referee import language
from referee.cards import fonts
from referee.cards.shipped import shipped_cards
from referee.language import catalogue, choice, tr
from tools.catalogues import MarkingError, faults, marked_in, read, template, update

FILES = sorted(catalogue.FOLDER.glob("*.po"))


@pytest.fixture(scope="module")
def wanted():
    return template()


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
    choice._codes.cache_clear()
    yield tmp_path
    monkeypatch.undo()
    choice._codes.cache_clear()
    catalogue.catalogue_of.cache_clear()


def holding(source, locale=None):
    found = Catalog(locale)
    for message in marked_in(source, "example.py"):
        found[message.id] = message
    return found


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_no_message_is_missing_stale_or_mismatched(file, wanted):
    found = list(faults(read(file), wanted))
    assert not found, "\n".join(["Run `python -m tools.catalogues`, and translate these:", *found])


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_letter_is_in_a_bundled_font(file):
    rubik = TTFont(fonts.PLAIN).getBestCmap()
    letters = {
        letter for forms in catalogue.catalogue_of(file.stem).forms.values() for letter in "".join(forms)
    }
    assert {letter for letter in letters if ord(letter) not in rubik and not fonts.noto_for(letter)} <= {"\n"}


@pytest.mark.parametrize("code", language.languages())
def test_no_two_cards_share_a_name(code):
    language.use(code)
    assert len({card.title for card in shipped_cards()}) == len(shipped_cards())


@pytest.mark.parametrize(
    ("english", "french", "expected"),
    [
        ("Hi {name}", "Salut {name}", []),
        ("Hi {name}", "", ["missing"]),
        ("Hi {name}", "Salut {nom}", ["other fields than the English"]),
        ("Hi {name}", "Salut", ["other fields than the English"]),
        ("Hello {name}", "Salut {name}", ["stale", "missing"]),
    ],
)
def test_the_check_finds_each_kind_of_fault(english, french, expected):
    translated = Catalog("fr")
    translated.add(english, french)
    found = faults(translated, holding("tr('Hi {name}', name=1)"))
    assert [fault.partition(":")[0] for fault in found] == expected


@pytest.mark.parametrize("source", ["tr(f'Hi {name}')", "tr(words)", "tr('Hi {name}')", "tr('Hi', name=1)"])
def test_a_call_that_cannot_be_translated_is_refused(source):
    with pytest.raises(MarkingError, match=r"example\.py:1"):
        holding(source)


def test_a_language_is_one_file_and_what_is_amiss_in_it_stays_english(own_folder):
    update(file := own_folder / "it.po", holding("tr('Back'); tr('Done'); tr('Hi {name}', name=1)"))
    text = file.read_text("utf-8").replace('"Back"\nmsgstr ""', '"Back"\nmsgstr "Indietro"')
    file.write_text(text.replace('{name}"\nmsgstr ""', '{name}"\nmsgstr "Ciao {nome}"'), "utf-8")
    language.use("it_CH")
    assert language.languages() == {"en": "English", "it": "Italiano"}
    assert (tr("Back"), tr("Done"), tr("Hi {name}", name="Bo")) == ("Indietro", "Done", "Hi Bo")


def test_a_damaged_file_gives_english_and_says_why(own_folder, caplog):
    (own_folder / "it.po").write_text('msgid "Back"\nmsgstr "Indietro"\nnonsense\n')
    language.use("it")
    assert tr("Back") == "Back" and "it.po cannot be read" in caplog.text
