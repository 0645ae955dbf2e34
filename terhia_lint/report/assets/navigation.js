// The address decides what is shown: #overview, #findings?rule=…, #map?of=…, or any id within a book.

const wide = matchMedia("(min-width: 60rem)");

function showView(view) {
  for (const other of document.querySelectorAll(".view")) other.hidden = other !== view;
  for (const tab of document.querySelectorAll("header a")) {
    tab.ariaCurrent = tab.getAttribute("href") === `#${view.id}` ? "page" : null;
    if (tab.ariaCurrent) tab.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  const contents = view.querySelector(".contents");
  if (contents) contents.open = wide.matches;
}

function arriveAt(place) {
  place.classList.add("arrived");
  place.scrollIntoView({ block: place.matches("span") ? "center" : "start", inline: "nearest" });
  const focused = place.closest("a, .ref, .n") ?? place;
  if (!focused.matches("a, [tabindex]")) focused.tabIndex = -1;
  focused.focus({ preventScroll: true });
}

function followAddress() {
  const [id, parameters] = location.hash.slice(1).split("?");
  const query = new URLSearchParams(parameters);
  const named = document.getElementById(decodeAddress(id));
  const place = named?.closest(".view") ? named : document.getElementById("overview");
  const view = place.closest(".view");
  showPopup(null);
  showView(view);
  if (view.id === "findings") setFilters(query);
  if (view.id === "map") showMap(query.get("of"));
  document.querySelector(".arrived")?.classList.remove("arrived");
  if (place !== view) return arriveAt(place);
  scrollTo(0, 0);
  view.tabIndex = -1;
  if (id) view.focus({ preventScroll: true });
}

function decodeAddress(id) {
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}

// Links are followed here, not by the browser, so that Back can return to the link, even in another view.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState({ scrolled: scrollY }, "");
  history.pushState(null, "", link.getAttribute("href"));
  followAddress();
});

addEventListener("popstate", ({ state }) => {
  followAddress();
  if (state) scrollTo(0, state.scrolled);
});

document.getElementById("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
});

history.scrollRestoration = "manual";
followAddress();
