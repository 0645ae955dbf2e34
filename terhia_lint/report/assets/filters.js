// The findings' filters. They are kept in the address, so that Back and a shared link restore them.

const filters = document.getElementById("filters");
const findings = [...document.querySelectorAll(".finding")];

function filterFindings() {
  const { search, ...chosen } = Object.fromEntries(new FormData(filters));
  const words = search.toLowerCase().split(/\s+/);
  for (const finding of findings) {
    const text = finding.textContent.toLowerCase();
    finding.hidden = !(
      words.every((word) => text.includes(word)) &&
      Object.entries(chosen).every(([name, value]) => !value || finding.dataset[name] === value)
    );
  }
  const shown = findings.filter((finding) => !finding.hidden).length;
  document.getElementById("shown").textContent = findings.length
    ? `Showing ${shown} of ${findings.length}`
    : "There are no findings.";
}

function setFilters(query) {
  for (const control of filters.elements) control.value = query.get(control.name) ?? "";
  filterFindings();
}

filters.addEventListener("submit", (event) => event.preventDefault());
filters.addEventListener("input", () => {
  filterFindings();
  const query = new URLSearchParams([...new FormData(filters)].filter(([, value]) => value));
  history.replaceState(null, "", `#findings?${query}`);
});
