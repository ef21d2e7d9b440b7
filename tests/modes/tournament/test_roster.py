import pytest

from referee.modes.tournament.roster import COMMAS, AmbiguousListError, read_names
from referee.rules.tournament.state import TournamentError

THREE = ["North", "Süd West", "東"]


@pytest.mark.parametrize(
    "text",
    [
        "North\nSüd West\n東",
        "\ufeff\r\n  North  \r\n\r\nSu\u0308d\u00a0West\r東\u200b\n\n",
        "North, Süd West,東,",
        "North; Süd West; 東",
        "North,\nSüd West,\n東",
        "North\tSüd West\t東",
        "North、Süd West\uff0c東",
        "1. North\n2) Süd West\n(3) 東\n4.",
        "#1 North\n2 - Süd West\n10:東",
        "1 North\n2 Süd West\n3 東",
        "1. North 2. Süd West 3. 東",
        "1. North, 2. Süd West, 3. 東",
        "Players:\n-----\n- North\n* Süd West\n• 東",
        'No,Name\n1,North\n2,"Süd West"\n3,東',
        "1;North\n2;Süd West\n3;東",
        "1.\tNorth\n2.\tSüd West\n3.\t東",
        '"North","Süd West","東"',
    ],
)
def test_a_list_is_read_as_it_was_meant(text):
    assert read_names(text) == THREE


def test_names_that_only_look_like_numbering_are_kept():
    names = ["50 Pence", "2.0 Crew", "O'Hare-West", "7", "=1+1", "🦊", "East, Jr."]
    assert read_names("\n".join([*names[:-1], '"East, Jr."'])) == names


def test_a_comma_on_a_line_of_a_list_is_asked_about():
    text = "West, Far\nEast, Near\nSouth"
    with pytest.raises(AmbiguousListError, match="West, Far"):
        read_names(text)
    assert read_names(text, are_two={COMMAS: False}) == ["West, Far", "East, Near", "South"]
    assert read_names(text, are_two={COMMAS: True}) == ["West", "Far", "East", "Near", "South"]


def test_a_repeated_name_is_asked_about():
    with pytest.raises(AmbiguousListError, match="NORTH is on the list twice") as doubt:
        read_names("NORTH\nEast", ["North", "North 2"])
    for are_two, expected in ((False, ["East"]), (True, ["NORTH 3", "East"])):
        assert read_names("NORTH\nEast", ["North", "North 2"], {doubt.value.topic: are_two}) == expected


@pytest.mark.parametrize(
    ("text", "words"), [("\n".join(f"P{n}" for n in range(65)), "more than 64"), ("x" * 20_001, "20,000")]
)
def test_too_much_is_refused(text, words):
    with pytest.raises(TournamentError, match=words):
        read_names(text)
