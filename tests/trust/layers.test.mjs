// Includes run one way, and only cli/ talks to the world.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { root } from "../support/tabook.mjs";

const mayInclude = {
  filter: [],
  shuffler: [],
  templates: [],
  formats: ["filter", "shuffler", "templates"],
  cli: ["filter", "shuffler", "templates", "formats"],
};

function sourcesIn(folder) {
  return fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = `${folder}/${entry.name}`;
    return entry.isDirectory()
      ? sourcesIn(name)
      : /\.[ch]pp$/.test(name)
        ? [{ name, text: fs.readFileSync(path.join(root, name), "utf8") }]
        : [];
  });
}

for (const [folder, others] of Object.entries(mayInclude))
  test(`${folder}/ includes ${others.join(", ") || "no other folder"}`, () => {
    assert.ok(sourcesIn(folder).length > 0);
    for (const { name, text } of sourcesIn(folder)) {
      for (const [, included] of text.matchAll(/#include "([^"/]*)/g))
        assert.ok([folder, ...others].includes(included), `${name} includes ${included}`);
      if (folder === "shuffler")
        assert.doesNotMatch(text, /#include <.*[./].*>/, `${name} includes more than the standard library`);
      if (folder !== "cli")
        assert.doesNotMatch(text, /std::(cout|cerr|exit|abort|ofstream)|\b(f?printf|fwrite|stderr|stdout)\b/, name);
      if (name !== "cli/system.cpp")
        assert.doesNotMatch(text, /#include <(unistd|fcntl|spawn|dlfcn|sys\/\w+)\.h>/, name);
    }
  });
