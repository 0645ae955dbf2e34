// The scripts of this folder are joined into one module, in the order that page.py gives.

// tips: [heading, lines, links]. targets: id → [label, title, excerpt]. edges: [from, to, citations].
const data = JSON.parse(document.getElementById("data").textContent);
const targets = new Map(Object.entries(data.targets));

// Strings become text nodes, so nothing from the books is ever parsed as HTML.
function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}
