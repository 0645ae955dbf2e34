// One pop-up, which follows the pointer and the focus.

const popup = document.getElementById("popup");
const EXPLAINED = "a.ref, [data-tip]";
const GAP = 6;
const TALLEST = 380;
let explained = null;
let popupTimer;
let firstTap = null;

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
  const tips = [...node.querySelectorAll(EXPLAINED), node].map(tipOf);
  const keys = element("p", { className: "keys" }, "Keys: 1–9 follow a link, ↓ steps through them, Esc closes");
  popup.replaceChildren(...tips);
  if (popup.querySelector("a") && node.matches(":focus-visible")) popup.append(keys);
  popup.scrollTop = 0;
  placePopup();
}

// Below if it fits, else where there is more room. What still does not fit scrolls.
function placePopup() {
  const box = explained.getBoundingClientRect();
  const above = box.top - topBar.offsetHeight - 2 * GAP;
  const below = innerHeight - box.bottom - 2 * GAP;
  Object.assign(popup.style, { left: 0, maxHeight: `${TALLEST}px` });
  const goesBelow = popup.offsetHeight <= below || below >= above;
  popup.style.maxHeight = `${Math.min(TALLEST, goesBelow ? below : above)}px`;
  const rightmost = document.documentElement.clientWidth - popup.offsetWidth - GAP;
  popup.style.left = `${Math.max(GAP, Math.min(box.left, rightmost))}px`;
  popup.style.top = `${goesBelow ? box.bottom + GAP : box.top - popup.offsetHeight - GAP}px`;
}

// Focus scrolls the page after it has opened the pop-up, and a table may scroll by itself.
function followScroll({ target }) {
  if (!explained || target === popup) return;
  const { top, bottom } = explained.getBoundingClientRect();
  if (bottom < topBar.offsetHeight || top > innerHeight) showPopup(null);
  else placePopup();
}
addEventListener("scroll", followScroll, { capture: true, passive: true });

// Not pointerover, which also fires when the page scrolls under a pointer at rest.
document.addEventListener("pointermove", ({ target, pointerType }) => {
  if (pointerType === "touch") return;
  const node = popup.contains(target) ? explained : explainedBy(target);
  if (node === explained) return clearTimeout(popupTimer);
  if (node && !explained) return showPopup(node);
  // The delay lets the pointer cross the gap to the pop-up's links.
  clearTimeout(popupTimer);
  popupTimer = setTimeout(showPopup, 120, node);
});

// A finger cannot hover, so its first tap on a link previews, and its second follows.
document.addEventListener("pointerdown", ({ target, pointerType }) => {
  const node = explainedBy(target);
  firstTap = pointerType === "touch" && node !== explained ? node : null;
});

document.addEventListener("focusin", ({ target }) => {
  if (!popup.contains(target)) showPopup(explainedBy(target));
});

document.addEventListener("click", (event) => {
  if (popup.contains(event.target)) return;
  showPopup(explainedBy(event.target));
  if (firstTap?.contains(event.target)) event.preventDefault();
  firstTap = null;
});
