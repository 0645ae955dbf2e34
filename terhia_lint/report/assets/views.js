// The address decides what is shown: a view, such as #findings?rule=… or #map?of=…, or any id within one.

const nowhere = document.getElementById("nowhere");
let shownView = null;

function decodeAddress(id) {
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}

// People type addresses too: #GMG-4-2, #gmg-4.2, #G11.
function placeAt(id) {
  const inView = (name) => (document.getElementById(name)?.closest(".view") ? document.getElementById(name) : null);
  return inView(id) ?? inView(id.toLowerCase()) ?? inView(targetsNamed(id)[0]);
}

function showNowhere(id) {
  const words = nameKey(id).split(" ");
  const around = words.map((_, dropped) => targetsNamed(words.slice(0, -1 - dropped).join(" "))[0]).find(Boolean);
  nowhere.replaceChildren(
    element("h1", {}, "No such place"),
    line(`Nothing in these books has the address “${id}”. It may have been renumbered or removed.`),
    line(around && ["The nearest place is ", linkTo(around, fullName(targets.get(around))), "."]),
    line(linkTo("search", "Search the books")),
  );
  return nowhere;
}

// Fills the view that the address names, and gives the place in it.
function prepare(address) {
  const [written, parameters] = address.slice(1).split("?");
  const [id, query] = [decodeAddress(written) || "overview", new URLSearchParams(parameters)];
  const place = placeAt(id);
  if (!place || place === nowhere) return showNowhere(id);
  if (place.id === "findings") setFilters(query);
  if (place === search) showSearch(query.get("q") ?? searchBox.value);
  if (place === map && !showMap(placeAt(query.get("of") ?? "")?.id)) return showNowhere(query.get("of") ?? id);
  return place;
}

function showView(view) {
  if (view !== shownView) {
    if (shownView) shownView.hidden = true;
    view.hidden = false;
    shownView = view;
  }
  for (const tab of topBar.querySelectorAll("a")) {
    tab.ariaCurrent = tab.getAttribute("href") === `#${view.id}` ? "page" : null;
  }
  fitContents();
  drawArrows();
}

function titleOf(place) {
  const inBook = place.closest("[data-place]")?.dataset.place ?? shownView.dataset.title;
  return `${inBook ?? shownView.querySelector("h1").textContent} · terhia-lint`;
}

function focusOn(node) {
  if (!node.matches("a, input, [tabindex]")) node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

function arriveAt(place) {
  place.classList.add("arrived");
  place.closest("details")?.setAttribute("open", "");
  place.scrollIntoView({ block: place.matches("span") ? "center" : "start", inline: "nearest" });
  focusOn(place.closest("a, .ref, .n") ?? place);
}

function followAddress() {
  showPopup(null);
  const place = prepare(location.hash);
  showView(place.closest(".view"));
  document.title = titleOf(place);
  document.querySelector(".arrived")?.classList.remove("arrived");
  if (place !== shownView) return arriveAt(place);
  scrollTo(0, 0);
  if (location.hash) focusOn(place === search ? searchBox : place);
  if (place === search) searchBox.select();
}
