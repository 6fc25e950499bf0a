// A client of `tabook lsp`.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { pathToFileURL } from "node:url";
import { program } from "./tabook.mjs";

export const framed = (message) => {
  const text = JSON.stringify({ jsonrpc: "2.0", ...message });
  return `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;
};

export function positionOf(text, offset) {
  const lines = text.slice(0, offset).split(/\r?\n/);
  return { line: lines.length - 1, character: lines.at(-1).length };
}

function offsetOf(text, { line, character }) {
  return text.split(/(?<=\n)/, line).join("").length + character;
}

export const textIn = (text, { start, end }) => text.slice(offsetOf(text, start), offsetOf(text, end));

export const edited = (text, edits) =>
  edits.reduceRight(
    (now, { range, newText }) =>
      now.slice(0, offsetOf(text, range.start)) + newText + now.slice(offsetOf(text, range.end)),
    text,
  );

export class LanguageClient {
  #events = new EventEmitter();
  #next = 1;
  diagnostics = new Map();
  texts = new Map();

  static async start(t, folder, args = [], command = program) {
    const client = new LanguageClient(folder, spawn(command, ["lsp", ...args], { cwd: folder.path }));
    t.after(() => client.child.stdin.end());
    await client.request("initialize", { rootUri: client.uri(""), capabilities: {} });
    return client;
  }

  constructor(folder, child) {
    this.folder = folder;
    this.child = child;
    let [bytes, said] = [Buffer.alloc(0), ""];
    child.stderr.on("data", (chunk) => (said += chunk));
    child.on(
      "close",
      (status) => status === 0 || this.#events.emit("error", new Error(`tabook lsp: ${status} ${said}`)),
    );
    child.stdout.on("data", (chunk) => {
      bytes = Buffer.concat([bytes, chunk]);
      for (let header; (header = /^Content-Length: (\d+)\r\n\r\n/.exec(bytes.subarray(0, 40)));) {
        const end = header[0].length + Number(header[1]);
        if (bytes.length < end) return;
        const message = JSON.parse(bytes.subarray(header[0].length, end));
        bytes = bytes.subarray(end);
        if (message.method) this.diagnostics.set(message.params.uri, message.params.diagnostics);
        this.#events.emit(
          message.method ? `${message.params.uri} ${message.params.version}` : `${message.id}`,
          message,
        );
      }
    });
  }

  uri = (name) => pathToFileURL(this.folder.at(name)).href;
  notify = (method, params) => this.child.stdin.write(framed({ method, params }));

  /** Gives the whole reply. */
  async request(method, params) {
    const id = this.#next++;
    this.child.stdin.write(framed({ id, method, params }));
    return (await once(this.#events, `${id}`))[0];
  }

  /** Opens or changes a document, and gives its diagnostics. */
  async type(name, text) {
    const [textDocument, before] = [{ uri: this.uri(name), version: this.#next++ }, this.texts.get(name)];
    this.texts.set(name, text);
    if (before === undefined) {
      this.notify("textDocument/didOpen", { textDocument: { ...textDocument, languageId: "markdown", text } });
    } else {
      // All from the first line that differs.
      let same = 0;
      while (same < before.length && before[same] === text[same]) same++;
      same = before.slice(0, same).lastIndexOf("\n") + 1;
      const range = { start: positionOf(before, same), end: positionOf(before, before.length) };
      this.notify("textDocument/didChange", { textDocument, contentChanges: [{ range, text: text.slice(same) }] });
    }
    return (await once(this.#events, `${textDocument.uri} ${textDocument.version}`))[0].params.diagnostics;
  }

  /** Types a text with ‸ for the cursor, and asks about that place. */
  async at(method, name, marked, more = {}) {
    await this.type(name, marked.replace("‸", ""));
    const position = positionOf(marked, marked.indexOf("‸"));
    const params = {
      textDocument: { uri: this.uri(name) },
      position,
      range: { start: position, end: position },
      ...more,
    };
    const { result, error } = await this.request(`textDocument/${method}`, params);
    return error ?? result;
  }
}
