// One target or number, between what depends on it and what it depends on.

const map = document.getElementById("map");
const SVG = "http://www.w3.org/2000/svg";
const MOST_NEIGHBOURS = 12;

function mapNode(address, label, words, citations = 1) {
  const count = citations > 1 && element("small", {}, `×${citations}`);
  const made = linkTo(address, element("b", {}, label), element("span", {}, words), count);
  made.className = "node";
  made.dataset.citations = citations;
  return made;
}

function targetNodes(id, near, far) {
  return data.edges
    .filter((edge) => edge[near] === id)
    .sort((a, b) => b[2] - a[2])
    .map((edge) => mapNode(`map?of=${edge[far]}`, targets.get(edge[far]).label, targets.get(edge[far]).title, edge[2]));
}

function numberNodes(indexes = []) {
  return indexes.map((index) => {
    const number = data.numbers[index];
    const made = mapNode(number.id, number.place, quoted(number));
    made.classList.add("number");
    return made;
  });
}

function group(heading, nodes, limit = MOST_NEIGHBOURS) {
  const made = element("div", {}, element("h2", {}, `${heading} ${nodes.length}`), nodes.slice(0, limit));
  if (nodes.length > limit) {
    const more = element("button", { type: "button" }, `Show ${nodes.length - limit} more`);
    more.addEventListener("click", () => {
      more.replaceWith(...nodes.slice(limit));
      nodes[limit].focus();
      drawArrows();
    });
    made.append(more);
  }
  return made;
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
  const arrows = [...map.querySelectorAll(".node")].map((each) => {
    const ends = [each.getBoundingClientRect(), centre];
    if (each.closest(".cites")) ends.reverse();
    return arrow(...ends, each.dataset.citations, origin);
  });
  picture.replaceChildren(...arrows);
}

function aroundTarget(id) {
  const target = targets.get(id);
  const users = numberNodes(data.users[id]);
  return {
    name: target.label,
    hint: "Choose a section or row to put it in the middle, or a number to read it in its book.",
    dependents: [group("Cited by", targetNodes(id, 1, 0)), users.length && group("Uses of its numbers:", users)],
    centre: preview({ ...target, table: null }),
    sources: [group("Cites", targetNodes(id, 0, 1))],
  };
}

function aroundNumber(index) {
  const number = data.numbers[index];
  const feeds = ({ repeats, follows, likely }) => [repeats, follows, likely].some((own) => own?.includes(index));
  const sources = data.numbers.flatMap((other, at) => (feeds(other) ? [at] : []));
  const whole = (heading, indexes) => indexes?.length && group(heading, numberNodes(indexes), Infinity);
  return {
    name: `${number.words[1]} in ${number.place}`,
    hint: "Choose a place to read it in its book.",
    dependents: [
      whole("Repeats:", number.repeats),
      whole("Worked from it:", number.follows),
      whole("Probable uses, judged by their words:", number.likely),
    ],
    centre: [element("b", {}, number.name ?? number.place), line(quoted(number))],
    sources: [whole("Sources:", sources)].filter(Boolean),
  };
}

// Says whether there is such a thing.
function showMap(id) {
  const index = data.numbers.findIndex((number) => number.id === id);
  if (!targets.has(id) && index < 0) return false;
  const { name, hint, dependents, centre, sources } = index < 0 ? aroundTarget(id) : aroundNumber(index);
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("aria-hidden", "true");
  map.replaceChildren(
    element("h1", {}, `Around ${name}`),
    element("p", { className: "quiet" }, hint),
    element(
      "div",
      { className: "neighbourhood" },
      picture,
      element("div", { className: "centre" }, centre, linkTo(id, "Read it in the book")),
      element("div", { className: "citers" }, dependents),
      sources.length && element("div", { className: "cites" }, sources),
    ),
  );
  return true;
}

addEventListener("resize", drawArrows);
