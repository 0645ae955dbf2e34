"""What `--fix --unsafe-fixes` makes of a restructuring by hand."""

import pytest
from edited import load_edited
from support import run, write_files

from terhia_lint.loading.config import Config
from terhia_lint.workflow.checking import check_rulebook
from terhia_lint.workflow.fixing import fix_rulebook

PROFILE = """profile = "generic"
[books.Atlas]
file = "atlas.md"
[books.Log]
file = "log.md"
[registers.L]
book = "Log"
"""


def mended(folder, files):
    """The fixed text of each file, and the rules that still object."""
    result = check_rulebook(load_edited(folder, files), Config())
    fixed = fix_rulebook(result, Config(), unsafe=True)
    assert not fix_rulebook(check_rulebook(fixed.rulebook, Config()), Config(), unsafe=True).fixed
    texts = {book.file.name: book.document.source.text for book in fixed.rulebook.books}
    return texts, sorted(d.rule for d in fixed.diagnostics if d.severity != "info")


def chapters(*titles):
    bodies = {
        "Oars": "Pull together.",
        "Sails": "Reef in a gale.",
        "Nets": "Cast astern.",
        "Pots": "Sink them.",
    }
    return "".join(
        f"## {n}. {title}\n\n{bodies.get(title, 'Anything.')}\n\n" for n, title in enumerate(titles, 1)
    )


def edit(before, after):
    return f"{{{before} => {after}}}"


OLD = chapters("Oars", "Sails", "Nets", "Pots")


@pytest.mark.parametrize(
    ("order", "written", "right", "left"),
    [
        ("Keels Oars Sails Nets Pots", "§1, §2 and §3", "§2, §3 and §4", []),
        ("Keels Oars Sails Nets Pots", "§§1, 2 and 4", "§§2, 3 and 5", []),
        ("Keels Oars Sails Nets Pots", "{§1 => §2}, §2", "§2, §3", []),
        ("Keels Oars Sails Nets Pots", "{§1, §2 => §2, §3 and §5}", "§2, §3 and §5", []),
        ("Oars Sails Keels Nets Pots", "§2–§3", "§2–§4", []),
        ("Sails Oars Nets Pots", "§1–3, then §2", "§1–3, then §1", []),
        ("Sails Nets Pots Oars", "§1–2", "§1–2", ["moved-target"] * 2),
        ("Oars Nets Pots", "§2 and §4", "§2 and §3", ["moved-target"]),
        ("Keels Oars Sails Nets Pots", "[2. Sails](#2-sails)", "[3. Sails](#3-sails)", []),
        ("Keels Oars Sails Nets Pots", "[§2](#2-sails)", "[§3](#3-sails)", []),
        ("Keels Oars Sails Nets Pots", "[[#2. Sails]]", "[[#3. Sails]]", []),
    ],
)
def test_citations_follow(tmp_path, order, written, right, left):
    text = f"# Boats\n\nRead {written} first.\n\n" + edit(OLD, chapters(*order.split()))
    texts, rules = mended(tmp_path, {"rules.md": text})
    assert f"Read {right} first." in texts["rules.md"]
    assert rules == left


def test_a_move_to_another_book(tmp_path):
    nets = "Cast astern, as §1 allows, and haul before dusk."
    files = {
        "terhia-lint.toml": PROFILE,
        "atlas.md": "# Atlas\n\nRead §1, §2, §3. Then [nets](#2-nets).\n\n## 1. Oars\n\nPull.\n\n"
        + edit(f"## 2. Nets\n\n{nets}\n\n## 3.", "## 2.")
        + " Pots\n\nSink them.\n",
        "log.md": "# Log\n\nRead Atlas §2 and §1.\n\n## 1. Days\n\nCount them.\n\n"
        + edit("", f"## 2. Nets\n\n{nets}\n"),
    }
    texts, rules = mended(tmp_path, files)
    assert "Read §1, Log §2, Atlas §2. Then [nets](log.md#2-nets)." in texts["atlas.md"]
    assert "Read §2 and Atlas §1." in texts["log.md"]
    assert "as Atlas §1 allows" in texts["log.md"]
    assert rules == []


def test_rows_and_lettered_items(tmp_path):
    log = """# Log

See L2, L1–L2 and §1 (b); check (a) too.

## 1. Checks

{ => (a) The hull is dry.}

({a => b}) The oars are sound.

({b => c}) The sail is whole.

## 2. Register

| Id | Rule |
|:--|:--|
{ => | L1 | Lanterns are lit at dusk |
}| L{1 => 2} | A ferry waits for the tide |
| L{2 => 3} | Dogs cross for nothing |
"""
    texts, rules = mended(tmp_path, {"terhia-lint.toml": PROFILE, "log.md": log, "atlas.md": "# Atlas\n"})
    assert "See L3, L2–L3 and §1 (c); check (b) too." in texts["log.md"]
    assert rules == []


def test_the_contents_follow_with_their_glosses(tmp_path):
    contents = "# Boats\n\n## Contents\n\n1. Oars (and rowers)\n2. Sails\n3. Nets: casting\n4. Pots\n\n"
    texts, rules = mended(
        tmp_path, {"rules.md": contents + edit(OLD, chapters("Keels", "Nets", "Oars", "Pots"))}
    )
    assert "\n1. Keels\n2. Nets: casting\n3. Oars (and rowers)\n4. Pots\n" in texts["rules.md"]
    assert rules == []


def test_one_finding_for_a_citation_that_now_leads_nowhere(tmp_path):
    text = "# Boats\n\nPots are in §4.\n\n" + edit(OLD, chapters("Oars", "Nets", "Pots"))
    result = check_rulebook(load_edited(tmp_path, {"rules.md": text}), Config())
    assert [(d.rule, d.expected) for d in result.diagnostics if d.severity != "info"] == [
        ("moved-target", "§3")
    ]


def test_a_longer_name_is_not_renamed_again(tmp_path):
    text = "## Talents\n\n- **{Heave => Great Heave}** · lift a boat.\n\nUse a Heave, or *Heave*.\n"
    texts, rules = mended(tmp_path, {"rules.md": text})
    assert "Use a Great Heave, or *Great Heave*." in texts["rules.md"]
    assert rules == []


@pytest.mark.parametrize(
    ("book", "old", "new", "right"),
    [
        (
            "**Tier 2 — the Saltmarsh herd** (boar; fen and reed beds, in the wet months only). Tusks.\n\n"
            "## Hunts\n\nTrack the Saltmarsh herd.\n",
            "Saltmarsh herd**",
            "Reed sounder**",
            "Track the Reed sounder.",
        ),
        (
            "| Action | Does |\n|:--|:--|\n| **Ram** | See below |\n| **Row** | Moves |\n\n"
            "### Ramming\n\n**Ram** · Action · one hull.\n\n## Crews\n\nA crew may Ram once.\n",
            "**Ram** ·",
            "**Gore** ·",
            "may Gore once",
        ),
        (
            "| Crew | Oars |\n|:--|:--|\n| **Bosun** | 2 |\n| **Mate** | 1 |\n\n"
            "## Orders\n\nOnly one order does it: Bosun *Hard Over*.\n",
            "**Bosun**",
            "**Pilot**",
            "Pilot *Hard Over*",
        ),
    ],
)
def test_names_of_other_shapes(tmp_path, book, old, new, right):
    book = "# Harbour\n\n## Things\n\n" + book
    write_files(tmp_path, {"old/rules.md": book, "new/rules.md": book.replace(old, new)})
    run(tmp_path / "new", "check", "--since", "../old", "--fix", "--unsafe-fixes")
    assert right in (tmp_path / "new/rules.md").read_text()
