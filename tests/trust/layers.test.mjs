// A folder is one stage. Includes run one way, and only cli/ talks to the world.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { root } from "../support/tabook.mjs";

/** Each top folder with the others that it may include, and its inner folders: each may include only those before it. */
const layout = {
  shuffler: { others: [], stages: "" },
  rules: { others: [], stages: ". analysis diagrams iteration solver" },
  templates: { others: [], stages: "" },
  filter: {
    others: ["rules"],
    stages: "base settings model draft markdown html assets resolve game checks pandoc read revise prose collate",
  },
  formats: {
    others: ["filter", "rules", "shuffler", "templates"],
    stages:
      "bytes theme page numbering compose images html epub site print docx markdown pandoc " +
      "pdf/text pdf/layout pdf/write map odds playtest project",
  },
  importers: {
    others: ["filter", "rules"],
    stages: ". typed/reading typed/office typed/web typed/finding typed twine sheet",
  },
  cli: {
    others: ["filter", "rules", "shuffler", "templates", "formats", "importers"],
    stages: "platform output serve lsp edit commands .",
  },
};

function sourcesIn(folder) {
  return fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return sourcesIn(name);
    return /\.[ch]pp$/.test(name) ? [{ name, text: fs.readFileSync(path.join(root, name), "utf8") }] : [];
  });
}

for (const [folder, { others, stages }] of Object.entries(layout)) {
  const order = stages.split(" ").map((stage) => path.join(folder, stage));
  const rank = (file) => order.indexOf(path.dirname(file));

  test(`${folder}/ includes ${others.join(", ") || "no other folder"}, and its stages run one way`, () => {
    assert.deepEqual(new Set(sourcesIn(folder).map(({ name }) => path.dirname(name))), new Set(order));
    for (const { name, text } of sourcesIn(folder))
      for (const [, included, top] of text.matchAll(/#include "(([^"/]*)[^"]*)"/g))
        assert.ok(top === folder ? rank(included) <= rank(name) : others.includes(top), `${name} includes ${included}`);
  });

  test(`${folder}/ asks of the system only what it may`, () => {
    for (const { name, text } of sourcesIn(folder)) {
      if (folder === "shuffler" || folder === "rules")
        assert.doesNotMatch(text, /#include <.*[./].*>/, `${name} includes more than the standard library`);
      if (folder !== "cli")
        assert.doesNotMatch(text, /std::(cout|cerr|exit|abort|ofstream)|\b(f?printf|fwrite|stderr|stdout)\b/, name);
      if (!name.startsWith("cli/platform/"))
        assert.doesNotMatch(text, /#include <(unistd|fcntl|poll|spawn|dlfcn|sys\/\w+)\.h>/, name);
    }
  });
}

test("of the commands, only `import` and `merge` include the importers", () => {
  const including = sourcesIn("cli").filter(({ text }) => text.includes('#include "importers/'));
  assert.deepEqual(
    including.map(({ name }) => name),
    ["cli/commands/copies.cpp", "cli/commands/import.cpp", "cli/commands/import_rules.cpp"],
  );
});
