import pytest
from support import load, write_files


def document_of(folder, text):
    return load(write_files(folder, {"rules.md": f"# Ferry\n\n{text}"})).books[0].document


@pytest.mark.parametrize(
    "box",
    [
        "```ad-boat\ntitle: Skiff\ncollapse: open\n- **Seats** 2\n```\n",
        "````ad-note\n```ad-boat\ntitle: Skiff\n- **Seats** 2\n```\n````\n",
        '!!! note "Skiff"\n\n    - **Seats** 2\n',
        '=== "Skiff"\n    - **Seats** 2\n',
        ":::tip Skiff\n- **Seats** 2\n:::\n",
    ],
)
def test_a_box_holds_markdown(tmp_path, box):
    document = document_of(tmp_path, f"{box}\nRow hard.\n")
    _, title, seats, after = document.texts
    assert (title.plain.strip('"'), seats.kind, seats.plain, after.plain) == (
        "Skiff",
        "item",
        "Seats 2",
        "Row hard.",
    )
    span = seats.span(6, 7)
    assert document.lines[span.line - 1][span.column - 1] == "2"
    assert not document.damage


def test_a_box_that_is_not_closed_is_reported(tmp_path):
    document = document_of(tmp_path, "```ad-note\nRow.\n\n## 2. Locks\n\n```ad-note\nWait.\n```\n")
    assert [(damage.kind, damage.span.line) for damage in document.damage] == [("unclosed-fence", 3)]


@pytest.mark.parametrize("foreign", [r"$\frac{1}{2}$", "$$2^3$$", r"\vspace{2em}", "{{< boat 2 >}}"])
def test_foreign_text_is_kept_and_claims_nothing(tmp_path, foreign):
    text = document_of(tmp_path, f"Row {foreign} for 5 hours.\n").texts[1]
    assert text.plain == f"Row {foreign} for 5 hours."
    assert [letter for letter in text.folded if letter.isdigit()] == ["5"]


def test_prices_signs_and_styles_are_prose(tmp_path):
    text = document_of(tmp_path, "Pay $2 or $3 for \\textbf{4} $\\times$ 5 oars.\n").texts[1]
    assert text.folded == "Pay $2 or $3 for 4 × 5 oars."
