// A new kind of node must not compile until each edition handles it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Folder, program, root, spawn } from "../support/tabook.mjs";

const tree = fs.readFileSync(path.join(root, "filter/model/tree.hpp"), "utf8");
const grown = tree.replace("struct LineBreak {};", "$& struct Novelty {};").replace("variant<Text,", "$& Novelty,");
const folder = new Folder({ "filter/model/tree.hpp": grown });
const commands = JSON.parse(fs.readFileSync(path.join(path.dirname(program), "compile_commands.json"), "utf8"));
const { command, directory } = commands.find(({ file }) =>
  /\/formats\/.*(unity_formats_cxx.cxx|html\/render.cpp)$/.test(file),
);

const writers = ["html/render", "markdown/writer", "pandoc/filter", "pdf/layout/blocks", "pdf/text/prose"];
folder.write("writers.cpp", writers.map((writer) => `#include "formats/${writer}.cpp"\n`).join(""));
const check = command
  .replace(" -I", ` -fsyntax-only -I${folder.path} -I`)
  .replace(/ -o .*/, ` "${folder.at("writers.cpp")}"`);
const { stderr } = spawn("bash", ["-c", check], { cwd: directory });

for (const writer of writers)
  test(`formats/${writer}.cpp has no case for "any other" node`, () =>
    assert.match(stderr, new RegExp(`${writer}.cpp:.*error: no matching (member )?function.*Novelty`)));
