// Following links, and returning to the place and the focus that were left: by Back, a reload or a tab.

const STOPS = "a, .n, .ref";
const PLACES = `places ${location.pathname}`;
// By view. Each entry of the history holds its own as well.
const lastPlaces = new Map(recall("sessionStorage", PLACES));
let scrollTimer;

function notePlace(focused = document.activeElement) {
  const stop = [...shownView.querySelectorAll(STOPS)].indexOf(popup.contains(focused) ? explained : focused);
  const place = { scrolled: scrollY, stop };
  lastPlaces.set(shownView.id, place);
  return place;
}

function returnTo(place) {
  if (!place) return;
  const stop = shownView.querySelectorAll(STOPS)[place.stop];
  stop?.closest("details:not(.contents)")?.setAttribute("open", "");
  scrollTo(0, place.scrolled);
  stop?.focus({ preventScroll: true });
}

function go(address, from) {
  const left = shownView;
  history.replaceState(notePlace(from), "");
  history.pushState(null, "", address);
  followAddress();
  if (topBar.contains(from) && shownView !== left && shownView.matches(".book")) {
    returnTo(lastPlaces.get(shownView.id));
  }
}

// Links are followed here, not by the browser, so that Back can return to the link, even in another view.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.getAttribute("href"), link);
});

addEventListener("popstate", ({ state }) => {
  notePlace();
  followAddress();
  returnTo(state);
});

// Forward needs the place too, and no event comes before it.
addEventListener("scroll", () => {
  clearTimeout(scrollTimer);
  scrollTimer = setTimeout(() => history.replaceState(notePlace(), ""), 200);
});

addEventListener("pagehide", () => {
  notePlace();
  keep("sessionStorage", PLACES, [...lastPlaces]);
});

history.scrollRestoration = "manual";
followAddress();
const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
returnTo((reloaded && lastPlaces.get(shownView.id)) || history.state);
