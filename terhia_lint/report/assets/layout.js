// What the style sheets cannot do alone: the theme's switch, the bar's height, and boxes that scroll.

const root = document.documentElement;
const wide = matchMedia("(min-width: 60rem)");

function setTheme(theme) {
  if (theme) root.dataset.theme = theme;
}

document.getElementById("theme").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme((root.dataset.theme ?? system) === "dark" ? "light" : "dark");
  keep("localStorage", "theme", root.dataset.theme);
});

function measureTopBar() {
  root.style.setProperty("--bar", `${topBar.offsetHeight}px`);
}

// Only a table that overflows needs a stop for the keyboard to scroll it.
const overflows = new ResizeObserver((entries) => {
  const boxes = entries.map(({ target }) => [target, target.scrollWidth > target.clientWidth]);
  for (const [box, scrolls] of boxes) {
    if (scrolls) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
});

function fitContents() {
  for (const contents of document.querySelectorAll(".view:not([hidden]) .contents")) contents.open = wide.matches;
}

for (const box of document.querySelectorAll(".scroll")) overflows.observe(box);
addEventListener("resize", measureTopBar);
wide.addEventListener("change", fitContents);
setTheme(recall("localStorage", "theme"));
measureTopBar();
