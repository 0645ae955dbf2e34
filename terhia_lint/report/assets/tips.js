// What the pop-up says about a number, a reference or a finding.

const line = (...content) => element("p", {}, ...content);

function explanation([heading, lines, sources]) {
  return [
    element("b", {}, heading),
    ...lines.filter(Boolean).map((text) => line(text)),
    ...sources.map(([id, text]) => line("Source: ", linkTo(id, text))),
  ];
}

function dependentsList({ id, repeats = [], follows = [], likely = [] }) {
  const group = (heading, noun, indexes) => {
    const numbers = indexes.map((index) => data.numbers[index]);
    const items = numbers.map((number) => element("li", {}, linkTo(number.id, number.place), " ", quoted(number)));
    if (!items.length) return [];
    return [line(element("b", {}, `${heading} ${plural(items.length, noun)}`)), element("ul", {}, items)];
  };
  return [
    line(linkTo(`map?of=${id}`, `Map of the ${plural(repeats.length + follows.length + likely.length, "dependent")}`)),
    ...group("Repeated in", "place", repeats),
    ...group("Used to work out", "number", follows),
    ...group("Probably used in", "place", likely),
  ];
}

function standingOf({ standing }) {
  if (!standing) return null;
  const [words, successors] = standing;
  const links = successors.flatMap((id, at) => [at ? " and " : " by ", linkTo(id, targets.get(id).label)]);
  return element("p", { className: "standing" }, words, links);
}

function tableOf({ table }) {
  const row = (cells) => element("tr", {}, cells.map((cell) => element("td", {}, cell)));
  return table && element("table", {}, table.map(row));
}

function preview(target) {
  const excerpt = target.excerpt && line(target.excerpt);
  return [element("b", {}, fullName(target)), standingOf(target), excerpt, tableOf(target)];
}

function tipOf(node) {
  const { tip, number } = node.dataset;
  const id = node.getAttribute("href")?.slice(1);
  const [heading, ...rest] = tip ? explanation(data.tips[tip]) : preview(targets.get(id));
  return element("div", {}, id ? linkTo(id, heading) : heading, rest, number && dependentsList(data.numbers[number]));
}
