// Servers on the loopback address that do what real hosts are documented to do.
import { createHash } from "node:crypto";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

const types = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export const hosts = {
  "itch.io": { missing: 403, folders: false },
  "GitHub Pages": { maxAge: 600 },
  "Cloudflare Pages": { stripsHtml: true, missing: "entry" },
};

/**
 * Serves a folder. `missing` is what a file that is not there draws: 404, 403, or "entry" for the entry page. Without
 * `folders`, only files have addresses. With `stripsHtml`, `/a.html` redirects to `/a`.
 *
 * To break the host, set `failing` on the result to a status, "down", "hanging" or "sign-in"; and `spares` to the
 * pattern of the files that it still serves.
 */
export async function serve(folder, { missing = 404, folders = true, maxAge = 0, stripsHtml = false } = {}) {
  const host = { requests: [], failing: false, spares: /$^/ };
  const isFile = (file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile();
  const server = http.createServer((request, response) => {
    host.requests.push(request);
    const send = (status, file, text = "No.") => {
      const body = file && isFile(file) ? fs.readFileSync(file) : text;
      const etag = `"${createHash("sha1").update(body).digest("hex")}"`;
      const unchanged = status === 200 && request.headers["if-none-match"] === etag;
      const caching = status === 200 && file ? { etag, "cache-control": `max-age=${maxAge}` } : {};
      response.writeHead(unchanged ? 304 : status, {
        "content-type": types[path.extname(file ?? ".html")] ?? "application/octet-stream",
        ...caching,
      });
      response.end(unchanged ? undefined : body);
    };
    const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const file = path.join(folder, name, name.endsWith("/") && folders ? "index.html" : "");
    const failing = !host.spares.test(name) && host.failing;
    if (failing === "hanging") return;
    if (failing === "down") request.socket.destroy();
    else if (failing === "sign-in") send(200, undefined, "<h1>Please sign in</h1>");
    else if (failing) send(failing);
    else if (stripsHtml && name.endsWith(".html") && isFile(file))
      response.writeHead(308, { location: name.replace(/(index)?\.html$/, "") }).end();
    else if (isFile(file)) send(200, file);
    else if (stripsHtml && isFile(`${file}.html`)) send(200, `${file}.html`);
    else if (missing === "entry") send(200, path.join(folder, "index.html"));
    else send(missing, missing === 404 ? path.join(folder, "404.html") : undefined);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return Object.assign(host, { port: server.address().port, url: `http://127.0.0.1:${server.address().port}/` });
}
