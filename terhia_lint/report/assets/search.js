// Search reads the books from the page itself, so that the file holds their text once.

const search = document.getElementById("search");
const searchBox = search.querySelector("input");
const RESULTS_AT_ONCE = 50;
const SEARCH_CONTEXT = 90;
const NOT_THE_BOOKS = ".cited, .note, ul, ol";
let passages;

// One letter for one, so that a place in the folded text is the same place in the text.
function fold(text) {
  const plain = (letter) => ({ "’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "−": "-" })[letter];
  return text.replace(/[^\0-\x7f]/g, (letter) => plain(letter) ?? letter.normalize("NFD")[0]).toLowerCase();
}

function nameKey(text) {
  return (fold(text).replaceAll("'", "").match(/[\p{L}\p{N}]+/gu) ?? []).join(" ").replace(/^the /, "");
}

// The ids of what is called `G11`, `GMG 4.2`, `§4.2` or `GM Guide 4.2`.
function targetsNamed(text) {
  const typed = nameKey(text);
  const wanted = new Set([typed]);
  for (const [alias, book] of Object.entries(data.aliases)) {
    const prefix = nameKey(alias);
    if (`${typed} `.startsWith(`${prefix} `)) wanted.add(nameKey(book) + typed.slice(prefix.length));
  }
  const isNamed = (target) => {
    const { kind, book, label } = target;
    const bare = kind === "section" && label.includes("§") ? label.slice(book.length) : `${book} ${label}`;
    target.keys ??= [nameKey(label), nameKey(bare)];
    return target.keys.some((key) => wanted.has(key));
  };
  return typed ? [...targets].filter(([, target]) => isNamed(target)).map(([id]) => id) : [];
}

function textOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.matches(NOT_THE_BOOKS)) return "";
  return [...node.childNodes].map(textOf).join(node.matches("tr") ? " | " : "");
}

function readPassages() {
  return [...document.querySelectorAll("[data-passage]")].map((node) => {
    const text = textOf(node);
    const names = node.dataset.passage.split("\n").map(nameKey);
    const rowLabel = node.matches("tr") && nameKey(textOf(node.cells[0]));
    // A narrow table is a glossary.
    if (rowLabel && node.cells.length <= 3) names.push(rowLabel);
    return { id: node.id, place: node.closest("section").dataset.place, text, folded: fold(text), names, rowLabel };
  });
}

// Definitions of the very words, rows that they label, definitions that hold them, the phrase, the rest.
function rankOf({ names, rowLabel, folded }, phrase, key) {
  const holds = (name) => ` ${name} `.includes(` ${key} `);
  const isName = (name) => name === key || name === `${key}s`;
  const tests = key ? [names.some(isName), isName(rowLabel), names.some(holds)] : [false, false, false];
  return [...tests, folded.includes(phrase), true].indexOf(true);
}

function passagesWith(phrase, pattern) {
  const [words, key] = [phrase.split(" "), nameKey(phrase)];
  passages ??= readPassages();
  return passages
    .filter(({ folded }) => words.every((word) => folded.includes(word)))
    .map((passage) => ({ ...passage, rank: rankOf(passage, phrase, key) }))
    .sort((a, b) => a.rank - b.rank)
    .map((passage) => () => passageResult(passage, phrase, pattern));
}

function passageResult({ id, place, text, folded, rank }, phrase, pattern) {
  const first = folded.includes(phrase) ? folded.indexOf(phrase) : folded.search(pattern);
  let at = first > SEARCH_CONTEXT ? text.lastIndexOf(" ", first - SEARCH_CONTEXT / 2) + 1 : 0;
  const end = `${text} `.indexOf(" ", Math.min(first + phrase.length + 2 * SEARCH_CONTEXT, text.length));
  const parts = [at && "…"];
  for (const { index, 0: found } of folded.slice(0, end).matchAll(pattern)) {
    if (index < at) continue;
    parts.push(text.slice(at, index), element("mark", { className: "warning" }, text.substr(index, found.length)));
    at = index + found.length;
  }
  parts.push(text.slice(at, end), end < text.length && "…");
  return result(id, place, rank < 3 && (rank === 1 ? "table row" : "definition"), parts);
}

function jumpResult(id) {
  const target = targets.get(id);
  const made = result(id, fullName(target), "go to", target.excerpt);
  if (target.standing) made.lastChild.before(standingOf(target));
  return made;
}

function result(id, name, badge, words) {
  const mark = badge && element("span", { className: "badge" }, badge);
  return element("li", {}, linkTo(id, name), " ", mark, element("p", {}, words));
}

function jumpsFor(text) {
  return targetsNamed(text).filter((id) => {
    const { kind, title } = targets.get(id);
    // An entry, or a section with no number, is found as a definition.
    return kind !== "entry" && (kind !== "section" || title);
  });
}

function listResults(makers) {
  const list = search.querySelector("ol");
  const made = makers.slice(0, RESULTS_AT_ONCE).map((make) => make());
  const rest = makers.slice(RESULTS_AT_ONCE);
  list.append(...made);
  if (rest.length) {
    const more = element("button", { type: "button" }, `Show more (${rest.length} left)`);
    more.addEventListener("click", () => {
      more.parentNode.remove();
      listResults(rest)[0].querySelector("a").focus();
    });
    list.append(element("li", {}, more));
  }
  return made;
}

function showSearch(text) {
  searchBox.value = text;
  const phrase = fold(text).trim().replace(/\s+/g, " ");
  const literal = (word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = new RegExp([phrase, ...phrase.split(" ")].map(literal).join("|"), "g");
  const jumps = jumpsFor(text).map((id) => () => jumpResult(id));
  const found = phrase ? passagesWith(phrase, pattern) : [];
  const hint = jumps.length === 1 ? " Enter goes to the first result." : "";
  search.querySelector("[role=status]").textContent = phrase && `${plural(found.length, "passage")} found.${hint}`;
  search.querySelector("ol").replaceChildren();
  listResults([...jumps, ...found]);
}

searchBox.addEventListener("input", () => {
  showSearch(searchBox.value);
  history.replaceState(null, "", `#search?${new URLSearchParams({ q: searchBox.value })}`);
});

searchBox.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const first = search.querySelector("ol a");
  if (jumpsFor(searchBox.value).length === 1) first.click();
  else first?.focus();
});
