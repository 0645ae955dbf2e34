// The scripts of this folder are joined into one module, in the order that page.py gives.

// tips: [heading, lines, sources]. edges: [from, to, citations]. targets and aliases: see citers.py.
// numbers and users: see number_links.py.
const data = JSON.parse(document.getElementById("data").textContent);
const targets = new Map(Object.entries(data.targets));
const topBar = document.querySelector("header");

// Strings become text nodes, so nothing from the books is ever parsed as HTML.
function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

function linkTo(id, ...children) {
  return element("a", { href: `#${id}` }, ...children);
}

function plural(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

function fullName({ label, title }) {
  return title ? `${label} ${title}` : label;
}

// A number among the words around it.
function quoted({ words: [before, token, after], stale }) {
  return [before, element("mark", { className: stale ? "error" : "agrees" }, token), after, stale && " (disagrees)"];
}

// A browser may refuse storage to a file. The report then works, and only forgets.
function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(`terhia-lint ${key}`));
  } catch {
    return null;
  }
}

function keep(storage, key, value) {
  try {
    window[storage].setItem(`terhia-lint ${key}`, JSON.stringify(value));
  } catch {}
}
