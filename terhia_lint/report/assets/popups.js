// One pop-up, which follows the pointer and the focus.

const popup = document.getElementById("popup");
const EXPLAINED = "a.ref, [data-tip]";
const GAP = 6;
let explained = null;
let popupTimer;

function tipContent([heading, lines, links]) {
  return element(
    "div",
    {},
    element("b", {}, heading),
    ...lines.filter(Boolean).map((line) => element("p", {}, line)),
    ...links.map(([id, text]) => element("p", {}, "Source: ", element("a", { href: `#${id}` }, text))),
  );
}

function tipOf(node) {
  if (node.dataset.tip) return data.tips[node.dataset.tip];
  const [label, title, excerpt] = targets.get(node.getAttribute("href").slice(1));
  return [`${label} ${title}`, [excerpt], []];
}

// A finding's mark lies inside the number or the link that it is about.
function explainedBy(node) {
  return node.closest?.(".ref, .n[data-tip]") ?? node.closest?.(EXPLAINED) ?? null;
}

function showPopup(node) {
  clearTimeout(popupTimer);
  explained?.removeAttribute("aria-describedby");
  explained = node;
  popup.hidden = !node;
  if (!node) return;
  node.setAttribute("aria-describedby", popup.id);
  popup.replaceChildren(...[node, ...node.querySelectorAll(EXPLAINED)].map(tipOf).map(tipContent));
  placePopup();
}

function placePopup() {
  const box = explained.getBoundingClientRect();
  const rightmost = document.documentElement.clientWidth - popup.offsetWidth - GAP;
  const above = box.top - popup.offsetHeight - GAP;
  const fitsBelow = box.bottom + popup.offsetHeight + GAP <= innerHeight;
  popup.style.left = `${scrollX + Math.max(GAP, Math.min(box.left, rightmost))}px`;
  popup.style.top = `${scrollY + (fitsBelow || above < 0 ? box.bottom + GAP : above)}px`;
}

// Not pointerover, which also fires when the page scrolls under a pointer at rest.
document.addEventListener("pointermove", ({ target }) => {
  const node = popup.contains(target) ? explained : explainedBy(target);
  if (node === explained) return clearTimeout(popupTimer);
  if (node && !explained) return showPopup(node);
  // The delay lets the pointer cross the gap to the pop-up's links.
  clearTimeout(popupTimer);
  popupTimer = setTimeout(showPopup, 120, node);
});

for (const type of ["focusin", "click"]) {
  document.addEventListener(type, ({ target }) => {
    if (!popup.contains(target)) showPopup(explainedBy(target));
  });
}

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") showPopup(null);
  if (key === "Enter" && target.matches(".n")) {
    showPopup(target);
    popup.querySelector("a")?.click();
  }
});
