import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.text import decode_text


@pytest.mark.parametrize(
    ("names", "code_page"),
    [
        ("Zoé Léo Inès Noël", "cp1252"),
        ("Ann Søren Bob", "cp1252"),
        ("Мария Иван Ольга", "cp1251"),
        ("Μαρία Γιώργος Ελένη", "cp1253"),
        ("דוד שרה משה", "cp1255"),
        ("محمد فاطمة علي", "cp1256"),
        ("田中さくら 佐藤花子 鈴木一郎", "cp932"),
        ("王伟 李娜 张敏 刘洋", "gbk"),
        ("김민준 이서연 박지훈", "cp949"),
    ],
)
def test_a_short_list_is_read_in_unicode_and_in_its_code_page(names, code_page):
    text = names.replace(" ", "\r\n") + "\r\n"
    for encoding in (code_page, "utf-8", "utf-8-sig", "utf-16", "utf-32"):
        assert decode_text(text.encode(encoding)) == text


def test_this_computers_own_code_page_is_read(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp1250")
    assert decode_text("Łukasz\nMałgorzata\nPaweł".encode("cp1250")) == "Łukasz\nMałgorzata\nPaweł"


@given(st.text(st.characters(categories=("L", "N", "P", "S", "Zs"))))
def test_utf_8_is_never_taken_for_anything_else(name):
    assert decode_text(f"Name\n{name}\n".encode()) == f"Name\n{name}\n"


def test_an_accent_far_down_a_long_file_counts():
    text = "plain\n" * 50_000 + "Zoé Marchand\n"
    assert decode_text(text.encode("cp1252")) == text


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\3\4\0\0" + bytes(range(256))])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(ValueError, match="not text"):
        decode_text(content)
