// Starts `terhia-lint lsp` for Markdown files. All the features are the server's.

const { execFile } = require("node:child_process");
const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { findServer } = require("./finding");

const NAME = "terhia-lint";
const SETTING = `${NAME}.path`;
const INSTALL = 'To install it, run pipx install --force ".[lsp]" in a clone of terhia-lint.';
const TRIAL_MILLISECONDS = 10_000;

let client;
let output;
let turn = Promise.resolve();

function activate(context) {
  output = vscode.window.createOutputChannel(NAME, { log: true });
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand(`${NAME}.restart`, restart),
    vscode.workspace.onDidChangeWorkspaceFolders(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(SETTING) && restart()),
  );
  return restart();
}

function deactivate() {
  return inTurn(stop);
}

function restart() {
  return inTurn(() => stop().then(start));
}

/** One step at a time, so that two quick restarts never leave two servers. */
function inTurn(step) {
  turn = turn.then(step).catch((error) => output.error(error));
  return turn;
}

async function stop() {
  const running = client;
  client = undefined;
  await running?.dispose().catch((error) => output.error(error));
}

async function start() {
  const setting = vscode.workspace.getConfiguration().get(SETTING)?.trim();
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const command = findServer({ setting, folders, searchPath: process.env.PATH ?? "", home: os.homedir() });
  if (!command) {
    const missing = `terhia-lint was not found in the workspace's virtual environment or on the PATH. ${INSTALL}`;
    return void complain(setting ? `The setting ${SETTING} names no program.` : missing);
  }
  const failure = await trial(command);
  if (failure) {
    output.error(failure);
    return void complain(`${command} cannot run the server: ${failure.split("\n").at(-1)}`);
  }
  output.info(`Starting ${command} lsp`);
  const options = { documentSelector: [{ scheme: "file", language: "markdown" }], outputChannel: output };
  client = new LanguageClient(NAME, NAME, { command, args: ["lsp"] }, options);
  await client.start();
}

/** Why the server cannot start, such as a missing extra. Given no input, a sound one soon ends. */
function trial(command) {
  return new Promise((resolve) => {
    // One that is only slow is given the benefit of the doubt.
    const done = (error, _, stderr) => resolve(error && !error.killed && (stderr.trim() || error.message.trim()));
    execFile(command, ["lsp"], { timeout: TRIAL_MILLISECONDS }, done).stdin?.end();
  });
}

async function complain(message) {
  const choice = await vscode.window.showErrorMessage(message, "Set Path", "Try Again");
  if (choice === "Set Path") await vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
  if (choice === "Try Again") await restart();
}

module.exports = { activate, deactivate };
