// Bundles JavaScript with the npm packages that it uses.
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Gives the licences of those packages.
 * @param {import("esbuild").BuildOptions} options
 */
export async function bundle(options) {
  const shared = { absWorkingDir: root, bundle: true, minify: true, target: "es2022" };
  const { metafile } = await build({
    ...options,
    ...shared,
    legalComments: "none",
    logLevel: "warning",
    metafile: true,
  });
  const used = Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
  const packages = new Set(used.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  const licences = [...packages].sort().map((each) => {
    const folder = path.resolve(root, each);
    const read = (name = "") => fs.readFileSync(path.join(folder, name), "utf8");
    const { name, version } = JSON.parse(read("package.json"));
    return `# ${name} ${version}\n\n${read(fs.readdirSync(folder).find((file) => /^licen[cs]e/i.test(file)))}`;
  });
  return licences.join("\n\n");
}
