"""Getting about in the report: by keyboard, on a phone, and by its addresses."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import NODE_MODULES, run, write_files

AXE = NODE_MODULES / "axe-core" / "axe.min.js"
AXE_FAULTS = """axe.run({resultTypes: ["violations"]}).then(({violations}) =>
    violations.map(({id, nodes}) => [id, nodes[0].html, nodes[0].failureSummary]))"""
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
STALE = "#gmg-6-2 ~ p .n.disagrees"


def needs_package(name):
    return pytest.mark.skipif(
        not (NODE_MODULES / name).is_dir(), reason="run: npm install --prefix tests/node"
    )


def test_the_overviews_counts_add_up_and_say_their_severity(page, tmp_path):
    text = "# 1. One\n\nSee §7 and §8.\n\n# 2. Two\n\nIt costs 2 + 2 = 5.\n"
    write_files(tmp_path, {"a.md": text, "b.md": text, "terhia-lint.toml": "severity.arithmetic = 'warning'"})
    run(tmp_path, "report")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".totals .error")).to_have_text("4 errors")
    expect(page.locator(".counts td:not(.total) .error")).to_have_text(["2 errors"] * 2)
    totals = page.locator(".counts tr").last.locator(".count")
    expect(totals).to_have_text(["2 errors", "1 warning"] * 2 + ["4 errors", "2 warnings"])
    page.set_viewport_size({"width": 320, "height": 700})
    assert page.locator(".scroll:has(.counts)").evaluate("box => box.scrollWidth === box.clientWidth")


def test_back_returns_the_focus(page, sample):
    for address, start in ("gmg-6-2", STALE), ("findings", ".finding > a"):
        page.goto(f"{sample}#{address}")
        page.locator(start).first.focus()
        page.keyboard.press("Tab")
        following = page.evaluate_handle("document.activeElement")
        page.keyboard.press("Shift+Tab")
        page.keyboard.press("Enter")
        expect(page.locator(".arrived")).to_be_in_viewport()
        page.go_back()
        expect(page.locator(start).first).to_be_focused()
        page.keyboard.press("Tab")
        assert following.evaluate("node => node === document.activeElement")


def test_a_reload_or_another_book_keeps_the_place_and_the_theme(page, sample):
    page.goto(f"{sample}#book-gmg")
    page.locator("#theme").click()
    page.evaluate("scrollTo(0, 2000)")
    page.reload()
    assert page.evaluate("[scrollY, document.documentElement.dataset.theme]") == [2000, "dark"]
    for book in "PG", "GMG":
        # Not `click`, which would first scroll to where the bar lies in the flow.
        page.locator("header").get_by_text(book, exact=True).dispatch_event("click")
        expect(page).to_have_title(f"{book} · terhia-lint")
    assert page.evaluate("scrollY") == 2000


def test_a_key_reaches_a_second_source_or_the_top_bar(page, sample):
    page.goto(f"{sample}#gmg-6-1")
    number = page.locator("#gmg-6-1 ~ * .n", has_text="35")  # a tier's Vigor times a role's multiplier
    number.focus()
    second = page.locator("#popup a").nth(1).get_attribute("href")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#popup a").nth(1)).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    expect(page.locator("header a:focus")).to_have_text("GMG")
    page.keyboard.press("Escape")
    expect(number).to_be_focused()
    page.keyboard.press("2")
    expect(page.locator(f".n:focus {second}")).to_be_in_viewport()


def test_a_tap_previews_a_table_and_a_second_follows(phone, sample):
    phone.goto(f"{sample}#pg-4")
    reference = phone.locator("#book-pg a[href='#gmg-3-1']")
    reference.tap()
    expect(phone.locator("#popup tr").nth(2)).to_contain_text("Elite")
    expect(phone).to_have_url(re.compile("#pg-4$"))
    reference.tap()
    expect(phone.locator("#gmg-3-1")).to_be_in_viewport()


def test_a_phone_keeps_rows_with_their_labels_and_every_tab_in_reach(phone, revised):
    phone.goto(f"{revised}#gmg-7-1")
    cell = phone.locator("#gmg-7-1 ~ * td[data-label=Result]").first
    assert cell.bounding_box()["width"] > 300
    assert cell.evaluate("cell => getComputedStyle(cell, '::before').content") == '"Result"'
    for control in phone.locator("header a, #theme, .contents summary:visible").all():
        expect(control).to_be_in_viewport(ratio=1)
    phone.locator(".contents summary:visible").tap()
    phone.locator(".contents:visible").get_by_text("Mob stat line").tap()
    phone.locator("#gmg-5-2 ~ .scroll").evaluate("box => box.scrollBy(999, 0)")
    for end in "first", "last":
        expect(phone.locator(f"#gmg-5-2 ~ .scroll tbody td:{end}-child").first).to_be_in_viewport(ratio=0.9)


def test_a_superseded_row_is_previewed_as_such(page, sample):
    page.goto(f"{sample}#gmg-g5")
    page.locator("a.ref[href='#gmg-g4']").hover()
    expect(page.locator("#popup .standing")).to_have_text("Superseded by G5")
    page.locator("#popup .standing a").click()
    expect(page).to_have_url(re.compile("#gmg-g5$"))


def test_an_address_opens_its_place_or_says_that_there_is_none(page, sample):
    for address, title in {
        "GMG-2-1": "GMG §2.1 Tier table",
        "G5": "GMG §8.1 G-rows",
        "map?of=gmg-6-3": "Around GMG §6.3",
        "map?of=gmg-9": "No such place",
        "findings": "Findings",
        "gmg-4-9": "No such place",
    }.items():
        page.goto(f"{sample}#{address}")
        expect(page).to_have_title(f"{title} · terhia-lint")
    expect(page.locator("#nowhere a").first).to_have_text("GMG §4 Grand Beasts as bosses")


def test_a_tall_pop_up_stays_on_the_screen(page, revised):
    page.set_viewport_size({"width": 700, "height": 330})
    page.goto(f"{revised}#gmg-2-1")
    number = page.locator("#gmg-2-1 ~ * .n.source", has_text="400")
    for block in "center", "end", "start":
        number.evaluate("(node, block) => (node.scrollIntoView({block}), node.focus())", block)
        expect(page.locator("#popup")).to_be_in_viewport(ratio=0.99)


@needs_package("axe-core")
@pytest.mark.parametrize(("theme", "width"), [("light", 1200), ("dark", 390)])
def test_axe_finds_no_fault(open_page, revised, theme, width):
    page = open_page(color_scheme=theme, viewport={"width": width, "height": 800})
    page.goto(revised)
    page.evaluate(AXE.read_text("utf-8"))
    faults = []
    for address in "overview", "findings", "changes", "balance", "search?q=boss", "map?of=gmg-2-1", "gb-3":
        page.goto(f"{revised}#{address}")
        if address == "gb-3":
            page.locator("#book-gb .n.disagrees[data-tip]").first.focus()
        faults += [(address, *fault) for fault in page.evaluate(AXE_FAULTS)]
    assert faults == []


@pytest.mark.skipif(FIREFOX is None, reason="there is no Firefox on PATH")
@needs_package("puppeteer-core")
def test_firefox_searches_previews_and_follows(revised):
    # Playwright drives only its own build of Firefox.
    command = ["node", Path(__file__).with_name("firefox.cjs"), FIREFOX, revised]
    seen = json.loads(subprocess.check_output(command, env=os.environ | {"NODE_PATH": str(NODE_MODULES)}))
    assert seen["dependents"] == seen["arrows"] > 0
    assert (seen["title"], seen["decisions"], seen["errors"]) == ("GMG §2.1 Tier table · terhia-lint", 2, [])
