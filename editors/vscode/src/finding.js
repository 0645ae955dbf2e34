// Where the terhia-lint program is.

const fs = require("node:fs");
const path = require("node:path");

const WINDOWS = process.platform === "win32";
const PROGRAM = WINDOWS ? "terhia-lint.exe" : "terhia-lint";
const IN_ENVIRONMENT = [".venv", "venv"].map((name) => path.join(name, WINDOWS ? "Scripts" : "bin", PROGRAM));

/** The program's path, or undefined. A setting is never passed over: that would hide a mistake in it. */
function findServer({ setting, folders, searchPath, home }) {
  // A relative entry would mean a different program in each working folder.
  const onPath = (name) =>
    searchPath
      .split(path.delimiter)
      .filter((folder) => path.isAbsolute(folder))
      .map((folder) => path.join(folder, name));
  if (setting) {
    const named = setting.replace(/^~(?=[\\/])/, () => home).replace(/^\$\{workspaceFolder\}/, ".");
    const places = path.isAbsolute(named) ? [named] : folders.map((folder) => path.join(folder, named));
    return [...places, ...(named === path.basename(named) ? onPath(named) : [])]
      .flatMap((file) => (WINDOWS ? [file, `${file}.exe`] : [file]))
      .find(isProgram);
  }
  return [
    ...folders.flatMap((folder) => IN_ENVIRONMENT.map((file) => path.join(folder, file))),
    ...onPath(PROGRAM),
    // Where pipx and uv install it. An editor started from the desktop often lacks this on its PATH.
    path.join(home, ".local", "bin", PROGRAM),
  ].find(isProgram);
}

function isProgram(file) {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

module.exports = { findServer };
