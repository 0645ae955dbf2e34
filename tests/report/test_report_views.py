"""Dependents, Search, Changes and the ranking, in a browser."""

import json
import re

from playwright.sync_api import expect
from support import SAMPLE, run, write_files


def test_a_source_lists_its_dependents_and_the_map_shows_them(page, sample):
    impact = json.loads(run(SAMPLE, "impact", "Vigor Master Boss", "--depth", "1", "--format", "json").stdout)
    page.goto(f"{sample}#gmg-2-1")
    page.locator("#gmg-2-1 ~ * .n.source", has_text="380").hover()
    listed = page.locator("#popup li a").count()
    assert listed >= len(impact["dependents"]) > 0
    expect(page.locator("#popup")).to_contain_text("A Master Boss has 380 Vigor")
    page.locator("#popup").get_by_text("Map of").click()
    expect(page.locator(".citers .node")).to_have_count(listed)
    page.locator(".node", has_text="GMG §4.1").click()
    expect(page.locator("#gmg-4-1 ~ * .n:focus")).to_have_text("380")
    page.locator("#gmg-2-1 + .cited").get_by_text("Its numbers are used").click()
    expect(page.locator(".node.number").first).to_be_visible()


def test_without_a_profile_a_cell_lists_its_probable_copies_and_their_sums(page, tmp_path):
    table = "# 1. Tolls\n\n| Hull | Toll |\n|:--|:--|\n| Skiff | 45 |\n| Barge | 120 |\n\n"
    prose = (
        "# 2. Locks\n\nTwo Barges pay a toll of 2 × 120 = 240.\n\n# 3. Fog\n\nIt hides all past 120 feet.\n"
    )
    run(write_files(tmp_path, {"a.md": table + prose}), "report")
    page.goto(f"{(tmp_path / 'report.html').as_uri()}#a-1")
    page.locator("td .n", has_text="120").hover()
    expect(page.locator("#popup")).to_contain_text("Probably used in 2 places")
    expect(page.locator("#popup li mark")).to_have_text(["120", "240"])
    expect(page.locator("#popup li a")).to_have_text(["a §2"] * 2)


def test_search_puts_definitions_first_and_jumps(page, sample):
    page.goto(sample)
    page.keyboard.press("/")
    page.keyboard.insert_text("COHESION")
    first = page.locator("#search li").first
    expect(first).to_contain_text("definition")
    expect(first.locator("mark").first).to_have_text("Cohesion")
    page.get_by_role("searchbox").fill("boathooks (novice")
    page.locator("#search li a").click()
    expect(page.locator(".arrived")).to_contain_text("Ferry crew")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("boathooks (novice")
    for typed, place in ("g5", "gmg-g5"), ("GM Guide §4.1", "gmg-4-1"), ("PG 4", "pg-4"):
        page.get_by_role("searchbox").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator(f"#{place}")).to_be_in_viewport()
        page.keyboard.press("/")
    page.get_by_role("searchbox").fill("G4")
    expect(first.locator(".standing")).to_have_text("Superseded by G5")


def test_changes_shows_a_decision_with_what_is_mended_and_what_is_stale(page, revised):
    page.goto(revised)
    page.locator("header").get_by_text("Changes").click()
    expect(page.locator(".decision")).to_have_count(2)
    decision = page.locator(".decision", has_text="Vigor went from 380 to 400")
    page.locator("#changes table").first.locator("a").last.click()
    expect(page.locator(".decision h2").last).to_be_in_viewport()
    expect(decision.locator("details.agrees li")).to_have_text([re.compile("GMG §4.1.*was 380")])
    decision.locator("details.error").get_by_text("GMG §6.1").click()
    expect(page.locator(".n.disagrees:focus")).to_have_text("380")


def test_balance_plots_a_figure_beside_its_earlier_one_and_opens_its_working(page, revised):
    page.goto(f"{revised}#balance")
    line = page.locator(".outcome", has_text="was ").first
    band, now, then = (line.locator(mark).bounding_box() for mark in ("rect", ".now", ".then"))
    assert band["x"] <= then["x"] + then["width"] / 2 <= band["x"] + band["width"] < now["x"]
    expect(line.locator("summary")).to_contain_text("missed")
    line.locator("summary").click()
    line.locator("li", has_text="Source").first.locator("a").click()
    expect(page.locator(".arrived")).to_be_in_viewport()


def test_sections_are_ranked_by_their_unguarded_numbers(page, sample):
    weakest = json.loads(run(SAMPLE, "coverage", "--format", "json").stdout)["most_unguarded"]
    page.goto(sample)
    expect(page.locator("#ranking .bar b")).to_have_text([str(each["unguarded"]) for each in weakest])
    page.locator("#ranking a").first.click()
    expect(page.locator(".arrived")).to_contain_text(weakest[0]["title"])
