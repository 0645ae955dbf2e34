// One target between what cites it and what it cites.

const map = document.getElementById("map");
const SVG = "http://www.w3.org/2000/svg";
const MOST_NEIGHBOURS = 12;

function neighbours(id, near, far) {
  return data.edges
    .filter((edge) => edge[near] === id)
    .map((edge) => ({ id: edge[far], citations: edge[2] }))
    .sort((a, b) => b.citations - a.citations);
}

function neighbourColumn(side, heading, all, limit) {
  const nodes = all.slice(0, limit).map(({ id, citations }) => {
    const [label, title] = targets.get(id);
    const count = element("small", {}, citations > 1 ? `×${citations}` : "");
    const content = [element("b", {}, label), element("span", {}, title), count];
    const node = element("a", { className: "node", href: `#map?of=${id}`, title }, ...content);
    node.dataset.citations = citations;
    return node;
  });
  const column = element("div", { className: side }, element("h2", {}, `${heading} ${all.length}`), ...nodes);
  if (all.length > limit) {
    const more = element("button", { type: "button" }, `Show ${all.length - limit} more`);
    more.addEventListener("click", () => {
      const whole = neighbourColumn(side, heading, all, Infinity);
      column.replaceWith(whole);
      whole.querySelectorAll(".node")[limit].focus();
      drawArrows();
    });
    column.append(more);
  }
  return column;
}

function arrow(from, to, citations, origin) {
  const [x1, y1] = [from.right - origin.left, from.top + from.height / 2 - origin.top];
  const [x2, y2] = [to.left - origin.left - 2, to.top + to.height / 2 - origin.top];
  const middle = (x1 + x2) / 2;
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}m-7-4l7 4l-7 4`);
  path.setAttribute("stroke-width", Math.min(1 + Math.log2(citations), 4));
  return path;
}

function drawArrows() {
  const picture = map.querySelector("svg");
  if (!picture || map.hidden) return;
  const origin = picture.getBoundingClientRect();
  const centre = map.querySelector(".centre").getBoundingClientRect();
  const arrows = [...map.querySelectorAll(".node")].map((node) => {
    const ends = [node.getBoundingClientRect(), centre];
    if (node.closest(".cites")) ends.reverse();
    return arrow(...ends, node.dataset.citations, origin);
  });
  picture.replaceChildren(...arrows);
}

function showMap(id) {
  if (!targets.has(id)) return map.replaceChildren("Nothing in these books has that address.");
  const [label, title, excerpt] = targets.get(id);
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("aria-hidden", "true");
  const centre = element(
    "div",
    { className: "centre" },
    element("b", {}, `${label} ${title}`),
    element("p", {}, excerpt),
    element("a", { href: `#${id}` }, "Read it in the book"),
  );
  map.replaceChildren(
    element("h1", {}, `Around ${label}`),
    element("p", { className: "quiet" }, "Choose a neighbour to put it in the middle."),
    element(
      "div",
      { className: "neighbourhood" },
      picture,
      neighbourColumn("citers", "Cited by", neighbours(id, 1, 0), MOST_NEIGHBOURS),
      centre,
      neighbourColumn("cites", "Cites", neighbours(id, 0, 1), MOST_NEIGHBOURS),
    ),
  );
  drawArrows();
}

addEventListener("resize", drawArrows);
