// Uses the report in a stock Firefox, over WebDriver BiDi, and prints what it saw.
//     node firefox.cjs FIREFOX ADDRESS

const puppeteer = require("puppeteer-core");

async function useReport(page, address) {
  const seen = { errors: [] };
  const count = (selector) => page.$$eval(selector, (nodes) => nodes.length);
  page.on("pageerror", (error) => seen.errors.push(error.message));
  await page.goto(address);
  await page.keyboard.press("/");
  await page.keyboard.type("GMG 2.1");
  await page.keyboard.press("Enter");
  seen.title = await page.title();
  await page.click("#gmg-2-1 ~ * .n.source:has(b)");
  seen.dependents = await count("#popup li a");
  await page.click("#popup a");
  seen.arrows = await count("#map path");
  await page.click("header a[href='#changes']");
  seen.decisions = await count(".view:not([hidden]) .decision");
  return seen;
}

(async () => {
  const [executablePath, address] = process.argv.slice(2);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
  try {
    console.log(JSON.stringify(await useReport(await browser.newPage(), address)));
  } finally {
    await browser.close();
  }
})();
