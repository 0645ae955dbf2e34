const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { findServer } = require("../src/finding");

const posix = { skip: process.platform === "win32" };
const PLACES = ["books/.venv/bin", "books/venv/bin", "tools", "home/.local/bin"];

/** A folder with the program in every place, and a search that answers relative to it. */
function machine(context) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "finding "));
  context.after(() => fs.rmSync(root, { recursive: true }));
  const at = (...parts) => path.join(root, ...parts);
  for (const place of PLACES) {
    fs.mkdirSync(at(place), { recursive: true });
    fs.writeFileSync(at(place, "terhia-lint"), "", { mode: 0o755 });
  }
  const find = (setting, searchPath = at("tools")) => {
    const found = findServer({ setting, folders: [at("books")], searchPath, home: at("home") });
    return found && path.relative(root, path.dirname(found));
  };
  return { at, find };
}

test("the workspace's environment comes before the PATH and the home folder", posix, (context) => {
  const { at, find } = machine(context);
  for (const place of PLACES) {
    assert.equal(find(""), place);
    fs.chmodSync(at(place, "terhia-lint"), 0o644);
  }
  assert.equal(find(""), undefined);
});

test("the setting decides, even when it names nothing", posix, (context) => {
  const { at, find } = machine(context);
  assert.equal(find(at("tools/terhia-lint")), "tools");
  assert.equal(find("terhia-lint"), "tools");
  assert.equal(find("venv/bin/terhia-lint"), "books/venv/bin");
  assert.equal(find("${workspaceFolder}/venv/bin/terhia-lint"), "books/venv/bin");
  assert.equal(find("~/.local/bin/terhia-lint"), "home/.local/bin");
  assert.equal(find("venv/bin"), undefined);
  assert.equal(find("terhia-lnit"), undefined);
});

test("a relative entry of the PATH is not searched", posix, (context) => {
  const { at, find } = machine(context);
  assert.equal(find("terhia-lint", path.relative(".", at("tools"))), undefined);
});
