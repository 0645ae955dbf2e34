"""The report's size, and the time that headless Chromium takes to open it at each view.

    python benchmarks/report_load.py FOLDER [--since REVISION]

The views are the tabs, and a search for a common word.
Exits 1 at 5 MB, or if any view's median is over two seconds.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

MOST_BYTES = 5_000_000
MOST_SECONDS = 2
ROUNDS = 3
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def seconds_to_open(browser, address):
    page = browser.new_page(offline=True)
    start = time.perf_counter()
    page.goto(address)
    page.evaluate(PAINTED)
    seconds = time.perf_counter() - start
    page.close()
    return seconds


def main(folder, *options):
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        file = Path(scratch, "report.html")
        command = [sys.executable, "-m", "terhia_lint", "report", folder, "--out", file, "--no-cache"]
        command += options
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        size = file.stat().st_size
        print(f"{'size':<14} {size / 1e6:.2f} MB")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = browser.new_page(offline=True)
        page.goto(file.as_uri())
        slowest = 0
        tabs = [tab.get_attribute("href") for tab in page.locator("header a").all()]
        for view in (*tabs, "#search?q=the"):
            seconds = statistics.median(seconds_to_open(browser, file.as_uri() + view) for _ in range(ROUNDS))
            slowest = max(slowest, seconds)
            print(f"{view:<14} {seconds:.2f} s")
    return size >= MOST_BYTES or slowest > MOST_SECONDS


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
