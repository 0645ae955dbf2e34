"""Reading targets, judging figures, and the misses that the books own up to."""

import pytest
from edited import load_edited
from sieges import CONFIG, sieges
from support import REAL_BOOKS, load, needs_shared

from terhia_lint.balance import assess
from terhia_lint.errors import InputError
from terhia_lint.rules import run_rules


def verdicts(folder, **parts):
    return {each.member: each.verdict for each in assess(load_edited(folder, sieges(**parts)))[0].outcomes}


def reported(folder, **parts):
    return run_rules(load_edited(folder, sieges(**parts)), ["missed-target"])


def test_a_target_has_its_band_figures_and_working(tmp_path):
    siege, spread = assess(load_edited(tmp_path, sieges()))
    assert (siege.name, siege.band[:3], siege.verdict) == ("Days of a siege", (4, 6, "4–6"), "met")
    assert [(each.member, each.shown) for each in siege.outcomes] == [("Tower", "5"), ("Keep", "6")]
    assert siege.outcomes[1].fact.working == "90 ÷ (3 × 2d4)"
    assert [source.shown for source in siege.outcomes[1].fact.sources()] == ["90", "3", "2d4"]
    assert (spread.outcomes[0].shown, spread.band.written) == ("1", "within 2")


@pytest.mark.parametrize(
    ("band", "tower", "keep"),
    [
        ("4 to 5", "met", "missed"),
        ("between 6 and 9", "missed", "met"),
        ("at most 5", "met", "missed"),
        ("under 6", "met", "missed"),
        ("no fewer than 6", "missed", "met"),
        ("never under 6", "missed", "met"),
        ("more than 5", "missed", "met"),
        ("6 or more", "missed", "met"),
        ("≤ 5", "met", "missed"),
        ("about 5", "met", "missed"),
        ("about 4–5.5", "met", "met"),
        ("within 1 of 4", "met", "missed"),
        ("within 25% of 8", "missed", "met"),
    ],
)
def test_bands(tmp_path, band, tower, keep):
    assert verdicts(tmp_path, band=band) == {"Tower": tower, "Keep": keep}


@pytest.mark.parametrize("result", ["Keep 90 / 15 = 6", "Keep 150 / 15 = 10"], ids=["stale", "fixed"])
@pytest.mark.parametrize("keep", ["150", "{90 => 150}"], ids=["committed", "edited"])
def test_a_false_tick_is_one_error_whether_or_not_the_copies_are_fixed(tmp_path, keep, result):
    (finding,) = reported(tmp_path, keep=keep, result=result)
    assert finding.severity == "error"
    assert finding.message == "Days of a siege, Keep is 10, but the target is 4–6, so this ✓ is false"
    assert any("within 2" in step for step in finding.working)
    assert any("from 90 to 150" in place.message for place in finding.related) == ("=>" in keep)


def test_a_miss_with_no_verdict_is_a_warning_and_an_edited_band_is_not_underlined(tmp_path):
    (finding,) = reported(tmp_path, band="4–{6 => 5}", verdict="Seems fair")
    assert (finding.severity, finding.span.column, finding.span.end_column) == ("warning", 3, 16)


@pytest.mark.parametrize(
    ("keep", "result", "verdict", "expected"),
    [
        ("120", "Keep 120 / 15 = 8", "The Keep runs long, by design", "accepted"),
        ("120", "Keep 120 / 15 = 8", "✗", "accepted"),
        ("120", "Keep 120 / 15 = 8 (6 with sappers)", "✓", "accepted"),
        ("120", "Long for a Keep", "Accepted", "accepted"),
        ("120", "Keep 120 / 15 = 8", "The Tower is an accepted outlier", "missed"),
        ("120", "Keep 120 / 15 = 8", "This is not accepted", "missed"),
        ("120", "Keep 120 / 15 = 8 (7 with sappers)", "✓", "missed"),
        ("150", "Keep 120 / 15 = 8", "Accepted", "missed"),
        ("105", "Keep 120 / 15 = 8", "Accepted", "accepted"),
        ("{120 => 105}", "Keep 120 / 15 = 8", "Accepted", "accepted"),
        ("{120 => 30}", "Keep 120 / 15 = 8", "Accepted", "missed"),
        ("{120 => 150}", "Keep {120 => 150} / 15 = {8 => 10}", "Accepted", "missed"),
        ("{120 => 150}", "Long for a Keep", "Accepted", "missed"),
        ("{90 => 150}", "Keep {90 => 150} / 15 = {6 => 10}", "{✓ => The Keep is accepted}", "accepted"),
    ],
)
def test_misses_that_are_owned_up_to(tmp_path, keep, result, verdict, expected):
    assert verdicts(tmp_path, keep=keep, result=result, verdict=verdict)["Keep"] == expected


def test_the_earlier_edition_is_assessed_too(tmp_path):
    rulebook = load_edited(tmp_path, sieges(keep="{90 => 150}"))
    assert [assess(books)[0].verdict for books in (rulebook.earlier, rulebook)] == ["met", "missed"]


def test_a_source_in_mid_edit_is_not_judged(tmp_path):
    assert verdicts(tmp_path, keep="TBD") == {"Tower": "met", "Keep": "unread"}
    assert reported(tmp_path, keep="TBD") == []


def test_a_target_that_cannot_be_found_gets_a_note(tmp_path):
    (finding,) = reported(tmp_path, band="some", verdict="✓")
    assert finding.severity == "info"
    assert 'no range or bound beside "siege lasts"' in finding.message


def test_a_built_in_target_that_an_edit_removes_gets_a_note(tmp_path):
    guide = "# Guide\n\n## 1. Tier table\n\nEquals should have a {50–70% => fair} hit rate.\n"
    guide += "\n| Tier | Guard / Ward | Attack |\n|:--|:--|:--|\n| Novice | 12 / 11 | +3 |\n"
    found = run_rules(load_edited(tmp_path, {"GMG": guide}), ["missed-target"])
    assert {(each.severity, each.found) for each in found} >= {("info", "hit-rate")}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('formula = "siege_days"', 'formula = "siege_day"', "did you mean siege_days"),
        ('formula = "siege_days"', "", "exactly one of formula, entries and scale"),
        ('stated = "Checks"', "", "exactly one of stated, band and scale"),
        ('stated = "Checks"', 'band = "siege_days"', "must be printed"),
        ('stated = "Checks"', 'stated = "Checks"\nby = ["forts"]', "no dimension called forts"),
    ],
)
def test_a_wrong_target_names_its_line(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=rf"terhia-lint.toml:\d+: targets.siege: .*{cause}"):
        reported(tmp_path, config=CONFIG.replace(old, new))


@needs_shared
def test_the_real_books_state_every_target_and_miss_none():
    rulebook = load(REAL_BOOKS)
    found = {target.key: target.verdict for target in assess(rulebook)}
    assert found.keys() > rulebook.profile.game.targets.keys()
    assert set(found.values()) == {"met", "accepted"}
