"""The browser tests share their reports. A browser lasts one module, since its event loop bars any other."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from support import FILE_OF, SAMPLE, run

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
# A new Vigor, of whose copies one is mended, and a fight that outgrows its grade.
EDITS = {
    "48 / 120 / **380**": "48 / 120 / **400**",
    "| Master | 380 | 4 |": "| Master | 400 | 4 |",
    "| Boss | 7 |": "| Boss | 12 |",
}


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    file = tmp_path_factory.mktemp("report") / "report.html"
    run(SAMPLE, "report", "--out", file, "--since", "none")
    return file.as_uri()


@pytest.fixture(scope="session")
def revised(tmp_path_factory):
    folder = shutil.copytree(SAMPLE, tmp_path_factory.mktemp("revised") / "books")
    text = (folder / FILE_OF["GMG"]).read_text("utf-8")
    for old, new in EDITS.items():
        assert old in text
        text = text.replace(old, new)
    (folder / FILE_OF["GMG"]).write_text(text, "utf-8")
    run(folder, "report", "--since", SAMPLE)
    return (folder / "report.html").as_uri()


@pytest.fixture
def open_page(browser):
    """Fails the test on a script error, a dialog, a breach of the page's policy or a request for anything."""
    pages, trouble = [], []

    def open_page(**options):
        page = browser.new_page(offline=True, **options)
        page.on("pageerror", trouble.append)
        page.on("dialog", lambda dialog: (trouble.append(dialog), dialog.dismiss()))
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("request", lambda request: request.is_navigation_request() or trouble.append(request.url))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def phone(open_page):
    return open_page(viewport={"width": 390, "height": 700}, has_touch=True)
