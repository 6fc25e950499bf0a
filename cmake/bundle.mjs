// Bundles the editor's page into the folder that is named, beside the licences of what went into it.
import fs from "node:fs";
import path from "node:path";
import { bundle } from "./packages.mjs";

const [folder] = process.argv.slice(2);
const licences = await bundle({
  entryPoints: {
    editor: "templates/editor/main.js",
    pdf: "pdfjs-dist/legacy/build/pdf.mjs",
    "pdf-worker": "pdfjs-dist/legacy/build/pdf.worker.mjs",
  },
  outdir: path.resolve(folder, "editor"),
  format: "esm",
});
fs.writeFileSync(path.join(folder, "editor-packages"), licences);
