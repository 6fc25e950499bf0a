// Starts `tabook lsp` when a gamebook is opened, and for no other Markdown.
import { commands, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { isGamebook } from "./gamebook.js";

/** @type {LanguageClient | undefined} */
let client;

async function start() {
  if (client) return;
  const command = workspace.getConfiguration("tabook").get("program", "tabook");
  const documentSelector = [{ scheme: "file", language: "markdown" }];
  const fileEvents = workspace.createFileSystemWatcher("**/*.{md,lock,png,jpg,jpeg,gif,webp,svg}");
  client = new LanguageClient("tabook", { command, args: ["lsp"] }, { documentSelector, synchronize: { fileEvents } });
  await client.start().catch(() => {
    client = undefined;
    window.showErrorMessage(`${command} could not be started. Give its path in the setting tabook.program.`);
  });
}

/** @param {import("vscode").ExtensionContext} context */
export function activate({ subscriptions }) {
  /** @param {import("vscode").TextDocument} document */
  const consider = (document) => document.languageId === "markdown" && isGamebook(document.getText()) && start();
  subscriptions.push(
    commands.registerCommand("tabook.start", start),
    workspace.onDidOpenTextDocument(consider),
    workspace.onDidSaveTextDocument(consider),
  );
  workspace.textDocuments.forEach(consider);
}

export const deactivate = () => client?.stop();
