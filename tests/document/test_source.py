"""Encodings."""

import pytest

from terhia_lint.document.source import decode
from terhia_lint.errors import InputError

TEXT = "# Café rules\r\n\r\nSee §2 – “twice” × 3. Élan.\r\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_read_and_can_be_written_back(encoding):
    data = TEXT.encode(encoding)
    source = decode(data, "rules.md")
    assert source.text == TEXT
    assert source.bom + source.text.encode(source.encoding) == data


def test_a_doubled_byte_order_mark_is_not_text():
    assert decode("\ufeff\ufeff# Rules".encode(), "rules.md").text == "# Rules"


@pytest.mark.parametrize(
    "data",
    [
        "# Rules\n\nSee §2.".encode("mac-roman"),
        "# Rules\n\nIt’s 1–3.".encode("mac-roman"),
        "# Rules\n\nSee §2.".encode("cp850"),
        "# Rules\n\nПравила боя".encode("cp1251"),
        "# Rules\n\n戦闘のルール".encode("shift-jis"),
        "# Rules §\n\n".encode() + "café".encode("cp1252"),
    ],
)
def test_an_unclear_encoding_is_refused_with_its_line_and_cure(data):
    with pytest.raises(InputError, match=r"rules\.md:3: is not UTF-8 .* save it as UTF-8"):
        decode(data, "rules.md")


@pytest.mark.parametrize(
    "data", [b"%PDF-1.7\n", b"{\\rtf1 Rules}", b"PK\x03\x04", b"\x89PNG\r\n\x1a\n\0\0", b"a\0b", bytes(64)]
)
def test_other_formats_are_refused(data):
    with pytest.raises(InputError, match="is not a text file"):
        decode(data, "rules.md")
