// Writes the extension as a .vsix, which is a zip: node editors/vscode/pack.mjs FOLDER
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { bundle } from "../../cmake/packages.mjs";

const here = path.dirname(fileURLToPath(import.meta.url));
const folder = path.resolve(process.argv[2]);
const staged = path.join(folder, "extension");
const licences = await bundle({
  entryPoints: [path.join(here, "extension.js")],
  outdir: staged,
  platform: "node",
  external: ["vscode"],
});
fs.writeFileSync(path.join(staged, "ThirdPartyNotices.txt"), licences);
fs.copyFileSync(path.join(here, "manifest.json"), path.join(staged, "package.json"));
fs.copyFileSync(path.join(here, "../../LICENSE"), path.join(staged, "LICENSE.txt"));
execFileSync("cmake", ["-E", "tar", "cf", "tabook.vsix", "--format=zip", "extension"], { cwd: folder });
