from playwright.sync_api import expect
from support import run, write_files


def test_the_overview_leads_to_a_finding_and_the_finding_to_its_place(page, sample):
    page.goto(sample)
    expect(page.locator(".totals")).to_contain_text("3 errors")
    page.get_by_label("1 error of missing-target in GMG").click()
    expect(page.locator(".finding:visible")).to_have_count(1)
    page.locator(".finding:visible > a").click()
    expect(page.locator(".arrived")).to_have_text("§2.5")
    expect(page.locator(".arrived")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("[name=rule]")).to_have_value("missing-target")


def test_search_and_filters_combine(page, sample):
    page.goto(f"{sample}#findings?severity=error")
    expect(page.locator(".finding:visible")).to_have_count(3)
    page.get_by_role("searchbox").fill("MILITIA cohesion")
    expect(page.locator(".finding:visible mark")).to_have_text(["180"])
    page.locator("[name=book]").select_option("PG")
    expect(page.locator("#shown")).to_contain_text("Showing 0 of")


def test_a_reference_previews_and_opens_its_target_which_links_back(page, sample):
    page.goto(f"{sample}#pg-4")
    reference = page.locator("#book-pg a[href='#gmg-3-1']")
    reference.hover()
    expect(page.locator("#popup")).to_contain_text("GMG §3.1 Opposition Tempo")
    reference.click()
    expect(page.locator("#gmg-3-1")).to_be_in_viewport()
    page.locator("#gmg-3-1 + .cited").get_by_text("PG §4").click()
    expect(reference).to_be_focused()


def test_by_keyboard_a_number_shows_its_working_and_goes_to_its_source(page, sample):
    page.goto(f"{sample}#gmg-6-2")
    stale = page.locator("#book-gmg article .n.disagrees[data-tip]")
    for _ in range(40):
        if not page.locator(".disagrees:focus").count():
            page.keyboard.press("Tab")
    expect(stale).to_be_focused()
    expect(page.locator("#popup")).to_contain_text("210")
    expect(page.locator("#popup")).to_contain_text("GMG §5.2")
    page.keyboard.press("Escape")
    expect(page.locator("#popup")).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page.locator(".n.source:focus")).to_be_in_viewport()


def test_the_map_shows_one_neighbourhood_and_moves_to_another(page, sample):
    page.goto(f"{sample}#gmg-g2")
    page.get_by_label("Map of G2", exact=True).click()
    expect(page.locator(".citers .node:not(.number) b")).to_have_text(["GMG", "GB1"])
    expect(page.locator("#map path")).to_have_count(page.locator("#map .node").count())
    page.locator(".cites .node", has_text="GMG §4.1").click()
    expect(page.locator(".centre")).to_contain_text("Fight structure by tier")


def test_the_heat_map_and_the_queue_lead_into_the_books(page, sample):
    page.goto(sample)
    expect(page.locator(".heat a.disagrees")).to_have_text(["6.2", "1.1"])
    page.locator(".heat a.disagrees").first.click()
    expect(page.locator("#gmg-6-2")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#overview a[href='#gmg-g1']")).to_have_count(0)
    page.locator("#overview a[href='#gmg-g6']").click()
    expect(page.locator("#gmg-g6")).to_be_in_viewport()


def test_the_theme_follows_the_system_until_it_is_switched(page, sample):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    page.goto(sample)
    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.locator("#theme").click()
    assert background() == light


def test_nothing_is_wider_than_a_phone(page, revised):
    page.set_viewport_size({"width": 360, "height": 700})
    for address in (
        "overview",
        "findings",
        "changes",
        "balance",
        "search?q=a",
        "book-gmg",
        "map?of=gmg-2-1",
        "%",
    ):
        page.goto(f"{revised}#{address}")
        expect(page.locator(".view:visible")).to_have_count(1)
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_books_markup_runs_nothing_and_shows_as_text(page, tmp_path):
    markup = "</script><img src=x onerror=alert(1)>"
    shown = markup.replace("<", "&lt;")
    write_files(tmp_path, {"a.md": f"# 1. {shown}\n\n[go](javascript:alert(1))\n\n# 2. Two\n\nSee §1.\n"})
    run(tmp_path, "report")
    page.goto(f"{(tmp_path / 'report.html').as_uri()}#a-1")
    page.locator("article").get_by_text("go", exact=True).click()
    page.locator("article a.ref").hover()
    expect(page.locator("#popup")).to_contain_text(markup)
    page.get_by_label("Map of a §1").click()
    expect(page.locator(".centre")).to_contain_text(markup)
    page.goto(f"{(tmp_path / 'report.html').as_uri()}#search?q={markup}")
    expect(page.locator("#search mark")).to_have_text(markup)
    expect(page.locator("img")).to_have_count(0)
