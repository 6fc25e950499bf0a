// Headless Chromium, and servers on the loopback address that stand in for hosts.
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

export function launch(args = []) {
  const folders = process.env.PATH.split(path.delimiter);
  const candidates = ["chromium", "chromium-browser"].flatMap((name) =>
    folders.map((folder) => path.join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? candidates.find((file) => fs.existsSync(file));
  if (!executablePath) throw new Error("chromium is not installed; tests/run installs it");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}

const types = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/**
 * Serves a folder. `missing` is what a file that is not there draws: 404, 403, or "entry" for the entry page.
 * Without `folders`, only files have addresses. Set `failing` on the result to a status, or "down", to break the host.
 */
export async function serve(folder, { missing = 404, folders = true } = {}) {
  const host = { requests: [], failing: false };
  const server = http.createServer((request, response) => {
    host.requests.push(request);
    const send = (status, file) => {
      response.writeHead(status, {
        "content-type": types[path.extname(file ?? ".html")] ?? "application/octet-stream",
      });
      response.end(file && fs.existsSync(file) ? fs.readFileSync(file) : "No.");
    };
    const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const file = path.join(folder, name, name.endsWith("/") && folders ? "index.html" : "");
    if (host.failing === "down") request.socket.destroy();
    else if (host.failing) send(host.failing);
    else if (fs.statSync(file, { throwIfNoEntry: false })?.isFile()) send(200, file);
    else if (missing === "entry") send(200, path.join(folder, "index.html"));
    else send(missing, missing === 404 ? path.join(folder, "404.html") : undefined);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return Object.assign(host, { port: server.address().port, url: `http://127.0.0.1:${server.address().port}/` });
}

/** Waits until the page shows these words. It may pass through other pages on the way. */
export function shows(page, words) {
  return page.locator("body", { hasText: words }).waitFor();
}

export async function answer(page, text) {
  await page.getByLabel("Your answer").fill(text);
  await page.getByLabel("Your answer").press("Enter");
}
