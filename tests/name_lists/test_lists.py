import csv
import io
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from referee.cli.main import program
from referee.name_lists.guessing import readings_of
from referee.name_lists.roster import RepeatedNameError, newcomers
from referee.name_lists.sheets import ListError, sheet_of, sheets_in

HERE = Path(__file__).parent
THREE = ["North", "Süd West", "東"]
PEOPLE = ["Zoé Nord", "Léo Sud", "Inès d'Est"]


def read(text):
    return readings_of([sheet_of(text)])[0]


def sure_names(text):
    reading = read(text)
    assert reading.doubt == ""
    return newcomers(reading.names)


def table(heading, row):
    rows = (row.format(*name.split(), n=n) for n, name in enumerate(PEOPLE, 1))
    return "\n".join([heading, *rows])


def listed(path):
    return CliRunner().invoke(program, ["tournament", "--names", str(path), "--list"])


@pytest.fixture(autouse=True)
def no_window(monkeypatch):
    monkeypatch.setattr("referee.ui.app.open_app", lambda: pytest.fail("a window opened"))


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
        "# 1 *North*\n# 2 **Süd West**\n# 3 東",
        "Group,Name,Remark\nAdults:,North,a\nAdults:,Süd West,b\n,東,evening only",
        "1 North\n2 Süd West\n3 東",
        "1. North 2. Süd West 3. 東",
        "1. North, 2. Süd West, 3. 東",
        "Players:\n-----\n- North\n* Süd West\n• 東",
        "Players: North, Süd West, 東",
        "Adults:\nNorth\nSüd West\n\nChildren:\n東",
        'No,Name\n1,North\n2,"Süd West"\n3,東',
        "1;North\n2;Süd West\n3;東",
        "1.\tNorth\n2.\tSüd West\n3.\t東",
        '"North","Süd West","東"',
        "North <n@example.org>; Süd West <s@example.org>; 東 <e@example.org>",
        "Name,North,Süd West,東\nAge,9,10,11",
    ],
)
def test_a_list_is_read_as_it_was_meant(text):
    assert sure_names(text) == THREE


@pytest.mark.parametrize(
    "text",
    [
        table("Nom;Prénom", "{1};{0}"),
        table("sep=;\nPRENOM;NOM;Âge", "{0};{1};{n}"),
        table("Name\tVorname\tVerein", "{1}\t{0}\tRot, Weiß"),
        table("Nombre,Apellido 1,Apellido 2", "{0},{1},"),
        table("last_name|FirstName", "{1}|{0}"),
        table("Name,First name", "{0} {1},{0}"),
        table("Name;Age", "{0} {1};{n}"),
        table("Title,Name,Email,Club,Paid", "Mx,{0} {1},p{n}@example.org,First,No"),
        table("Timestamp,What is your name?,Parent's name,Anything else?", '1/{n}/2027,{0} {1},West,"A,\nB"'),
        table("Team name,E-mail", "{0} {1},p{n}@example.org"),
        table("Friday cup\nFull name", "{0} {1}"),
        table("Participants;;\nDate:;1 March;\n;;\n#;Nom;Prénom", "{n};{1};{0}") + "\nTotal;3;",
        table("Name,Age", "{0} {1},{n}") + "\nName,Age\n\nExported on 2027-03-01",
        table("Tangram night, 1 March\n", "{0} {1}"),
        table("Sign-up sheet", "{n}. {0} {1}"),
        table("# who is coming", "{0} {1}"),
        table("", "{0} {1},{n},p{n}@example.org,+44 20 7946 000{n},no"),
        table("Osallistuja;Ikä", "{0} {1};1{n}"),
        table("| Name | Age |\n|---|---|", "| {0} {1} | {n} |"),
        table("Name        Age", "{0} {1}   {n}"),
    ],
)
def test_a_sheet_gives_first_and_last_names_and_nothing_else(text):
    assert sure_names(text) == PEOPLE


@pytest.mark.parametrize(
    "names",
    [
        ["50 Pence", "2.0 Crew", "O'Hare-West", "7", "🦊", "Total Recall", "No Name Crew"],
        ['Bo "Ace"', '"Doc" Orr', "Cy Moss"],
        ["Player 1", "Player 2", "Player 3"],
        ["May", "=SUM(A1)", "June", "X", "Jan", "Miss"],
        ["11", "12", "13"],
    ],
)
def test_names_that_only_look_like_something_else_are_kept(names):
    assert sure_names("\n".join(names)) == names


def test_a_comma_in_quotes_is_part_of_the_name():
    assert sure_names('"Doc" Orr\n"East, Jr."\nWest') == ['"Doc" Orr', "East, Jr.", "West"]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("West, Far\nEast, Near\nSouth", "West, Far"),
        ("West, Far; East, Near", "West, Far"),
        ("Name\nWest, Far\nEast, Near", "West, Far"),
        ("Name,Age\nNorth,9\nWest, Far,10", "West, Far, 10"),
        ("North,East,South\nWest,Middle,Far", "North, East, South"),
        ("Player 1,Player 2\nNorth,East\nSouth,West", "Player 1, Player 2"),
        ("Team,Captain\nOwls,North\nFoxes,East", "Team, Captain"),
        ("Tangram Tigers\nOwls\nFoxes", "Tangram Tigers"),
        ("Friday at the Corner\n\nNorth\nEast\nSouth", "Friday at the Corner"),
        ("East\nMiddle\nName\nNorth\nSouth", "Name"),
        ("East\nMiddle\nFar\n\nTeams\nOwls\nFoxes", "Teams"),
        ("Name,Age\nOwls,9\nFoxes,10\nTangram Tigers", "Tangram Tigers"),
        ("Name\n", "Name"),
        ("North\n9\nEast\n10", "9"),
        ("North\nS\ufffdd\nEast", "S\ufffdd"),
    ],
)
def test_what_can_be_read_two_ways_is_named(text, quoted):
    assert f"“{quoted}”" in read(text).doubt


@given(
    st.permutations(["First name", "Surname", "Age", "Email", "Club"]),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.lists(st.sampled_from(["", "Friday cup", "Spring, 2027"]), max_size=2),
    st.lists(
        st.tuples(*[st.sampled_from(["Zoé", "O'Hare", "de Vries", "Иван", "東", "A, Jr."])] * 2), min_size=1
    ),
)
def test_any_table_that_a_spreadsheet_saves_gives_its_names(headings, separator, quoting, titles, people):
    text = io.StringIO()
    writer = csv.DictWriter(text, headings, delimiter=separator, quoting=quoting)
    writer.writerows({headings[0]: title} for title in titles)
    writer.writeheader()
    for first, last in people:
        writer.writerow(
            {"First name": first, "Surname": last, "Age": 9, "Email": "a@example.org", "Club": "B; C"}
        )
    reading = read(text.getvalue())
    assert (reading.names, reading.doubt) == ([" ".join(each) for each in people], "")


@given(
    st.lists(
        st.sampled_from([*'\n\n\n,,;\t" :#|', "Name", "Nom", "Prénom", "Age", "North", "9", "1. ", "list"])
    )
)
def test_any_text_gives_names_or_a_message(parts):
    with suppress(ListError):
        names = read("".join(parts)).names
        assert names and all(name == name.strip() != "" for name in names)


def test_a_repeated_name_is_asked_about():
    with pytest.raises(RepeatedNameError, match="NORTH is on the list twice") as doubt:
        newcomers(["NORTH", "East"], ["North", "North 2"])
    for are_two, expected in ((False, ["East"]), (True, ["NORTH 3", "East"])):
        assert newcomers(["NORTH", "East"], ["North", "North 2"], {doubt.value.key: are_two}) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n".join(f"P{n}" for n in range(65)), "more than 64"),
        ("x" * 200_001, "200,000 characters"),
        ("a\n" * 2_001, "2,000 rows"),
        ("a," * 201, "200 columns"),
    ],
    ids=["players", "characters", "rows", "columns"],
)
def test_too_much_is_refused(text, words):
    with pytest.raises(ListError, match=words):
        sure_names(text)


def test_a_workbook_that_unpacks_too_large_is_refused(tmp_path):
    with ZipFile(tmp_path / "list.xlsx", "w", ZIP_DEFLATED) as book:
        book.writestr("xl/sharedStrings.xml", bytes(20_000_001))
    with pytest.raises(ListError, match="20 MB"):
        sheets_in(tmp_path / "list.xlsx")


def test_a_workbook_is_read_from_its_one_sheet_of_names_whatever_the_file_is_called(tmp_path):
    (renamed := tmp_path / "list.csv").write_bytes((HERE / "sign-up.xlsx").read_bytes())
    assert listed(HERE / "sign-up.xlsx").stdout.splitlines() == listed(renamed).stdout.splitlines() == PEOPLE


def test_two_sheets_of_names_are_both_offered():
    adults, children = readings_of(sheets_in(HERE / "two-sheets.ods"))
    assert (adults.names, children.names) == (PEOPLE, ["West", "Middle"])
    assert "“Adults” or “Children”" in adults.doubt


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        *((each, PEOPLE) for each in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("cp1251", ["Мария", "Иван", "Ольга"]),
    ],
)
def test_the_command_lists_the_players_however_the_file_was_saved(encoding, names, tmp_path):
    (tmp_path / "list.txt").write_bytes("".join(f"{name}\r\n" for name in names).encode(encoding))
    result = listed(tmp_path / "list.txt")
    assert (result.exit_code, result.stdout.splitlines()) == (0, names)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"West, Far\nEast, Near", "West, Far"),
        (b"North\nEast\nnorth", "twice"),
        (b"Nom;Prenom\n", "no names"),
        (b"", "no names"),
        (b"PK\3\4\0\0" + bytes(range(256)), "cannot be read"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "cannot be read"),
        (b"{\\rtf1\\ansi North\\par East}", "cannot be read"),
    ],
    ids=["comma", "twice", "headings", "empty", "zip", "xls", "rtf"],
)
def test_where_the_command_would_have_to_ask_it_says_why_and_lists_nobody(content, words, tmp_path):
    (tmp_path / "list.csv").write_bytes(content)
    result = listed(tmp_path / "list.csv")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert words in result.stderr
