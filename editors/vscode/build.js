// Bundles the client with its libraries, and packs it as terhia-lint.vsix.

const fs = require("node:fs");
const path = require("node:path");
const { createVSIX } = require("@vscode/vsce");
const { buildSync } = require("esbuild");

const { metafile } = buildSync({
  entryPoints: ["src/extension.js"],
  outfile: "dist/extension.js",
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  metafile: true,
});

// The libraries' licences ask that their text go wherever their code does.
const libraries = new Set(
  Object.keys(metafile.inputs).flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
);
const licences = [...libraries].sort().map((folder) => {
  const file = fs.readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${path.basename(folder)}\n\n${fs.readFileSync(path.join(folder, file), "utf8")}`;
});
fs.writeFileSync("dist/licences.txt", licences.join("\n\n"));

createVSIX({
  packagePath: "terhia-lint.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
}).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
