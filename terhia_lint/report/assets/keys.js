// The keyboard's ways into the pop-up, to the top bar and to Search.

let beforeTopBar = null;

function escapeFrom(focused) {
  if (explained) {
    if (popup.contains(focused)) explained.focus({ preventScroll: true });
    showPopup(null);
  } else if (topBar.contains(focused)) {
    beforeTopBar?.focus({ preventScroll: true });
  } else {
    beforeTopBar = focused;
    (topBar.querySelector("[aria-current]") ?? topBar.querySelector("a")).focus({ preventScroll: true });
  }
}

// Says whether the key was one of the pop-up's.
function popupKey({ key, target, shiftKey }) {
  if (key === "Enter" && target.matches(".n")) showPopup(target);
  const inside = popup.contains(target);
  if (!inside && target !== explained) return false;
  const links = [...popup.querySelectorAll("a")];
  const at = links.indexOf(target);
  const chosen = key === "Enter" && target.matches(".n") ? links[0] : /^[1-9]$/.test(key) && links[key - 1];
  const step = { ArrowDown: 1, ArrowUp: -1, Tab: inside && (shiftKey ? -1 : 1) }[key];
  if (chosen) chosen.click();
  else if (step && links[at + step]) links[at + step].focus();
  else if (step && inside) explained.focus({ preventScroll: true });
  else return false;
  return true;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === "Escape" && !(target.matches("input") && target.value)) return escapeFrom(target);
  if (target.matches("input, select")) return;
  if (key === "/") go("#search", target);
  if (key === "/" || popupKey(event)) event.preventDefault();
});
