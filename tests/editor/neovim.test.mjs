// The language server in Neovim, set up as the manual says.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { Folder, program, root } from "../support/tabook.mjs";

const [, setUp] = /```lua\n(.*?)```/s.exec(fs.readFileSync(path.join(root, "docs/writing.md"), "utf8"));

const session = `
local function wait(holds) assert(vim.wait(60000, holds, 10), "nothing came") end
local function text() return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, false), "\\n") end
local function errors() return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) end
local function go_to(words) vim.fn.cursor(1, 1); vim.fn.search(words) end
local seen = {}

vim.cmd("edit book.md")
wait(function() return #errors() > 0 end)
seen.error = vim.fn.getline(errors()[1].lnum + 1):sub(errors()[1].col + 1, errors()[1].end_col)

vim.ui.select = function(items, _, choose) choose(items[1], 1) end
go_to("cellar")
vim.lsp.buf.code_action()
wait(function() return text():find("# cellar") and #errors() == 0 end)

go_to("hall]")
vim.lsp.buf.definition()
wait(function() return vim.fn.getline("."):find("^# hall") end)

vim.lsp.buf.rename("great-hall")
wait(function() return text():find("great") end)
vim.cmd("wall")
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
`;

test("Neovim shows an error, creates the section, follows a link and renames", () => {
  const folder = new Folder({
    "book.md": "# gate\n\nTurn to [hall].\n\n# hall {.ending}\n\nIn.\n",
    "init.lua": setUp,
    "session.lua": `local ok, why = pcall(function()\n${session}\nend)\nif not ok then print(why) vim.cmd("cquit") end\nvim.cmd("qall!")`,
  });
  folder.build("lock", "book.md");
  folder.write("book.md", folder.read("book.md").replace("].", "], or 🐸 [go down](#cellar)."));
  const env = { ...process.env, HOME: folder.path, PATH: `${path.dirname(program)}:${process.env.PATH}` };
  folder.tool("nvim", ["--headless", "-n", "-i", "NONE", "-u", "init.lua", "-c", "luafile session.lua"], { env });
  assert.equal(JSON.parse(folder.read("seen.json")).error, "[go down](#cellar)");
  assert.match(
    folder.read("book.md"),
    /Turn to \[great-hall\], or 🐸 .*\n# cellar\n.*# great-hall \{\.ending was=hall\}/s,
  );
  assert.match(folder.read("book.lock"), /great-hall/);
});
