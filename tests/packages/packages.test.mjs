// What `cpack` makes of the build.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { startEditor } from "../support/editor.mjs";
import { diceSample } from "../support/games.mjs";
import { LanguageClient } from "../support/language.mjs";
import { preview } from "../support/preview.mjs";
import { Folder, languages, root, spawn } from "../support/tabook.mjs";

const pack = (folder, kind) =>
  folder.tool("cpack", ["-G", kind, "--config", path.join(root, "build/CPackConfig.cmake"), "-B", folder.path]);

test("the Debian package holds a program that works, its man page and its completions", async () => {
  const folder = new Folder();
  pack(folder, "DEB");
  const deb = folder.list().find((name) => name.endsWith(".deb"));
  const depends = folder.tool("dpkg-deb", ["--field", deb, "Depends"]);
  for (const name of ["libcmark-gfm", "libcpp-httplib", "librsvg", "libssl", "libxml2", "fonts-sil-gentiumplus"])
    assert.ok(depends.includes(name), depends);
  folder.tool("dpkg-deb", ["--extract", deb, "."]);
  for (const args of [
    ["new", "b"],
    ["--strict", "-f", "all", "b/book.md"],
  ])
    folder.tool(folder.at("usr/bin/tabook"), args);
  assert.ok(fs.existsSync(folder.at("usr/bin/tabook-pandoc")));
  (await preview(folder, ["b/book.md", "--port=0"], folder.at("usr/bin/tabook"))).stop();

  const manual = spawn("man", ["--warnings", "-l", folder.at("usr/share/man/man1/tabook.1")]);
  assert.match(manual.stdout, /--stride=N/);
  assert.equal(manual.stderr, "");
  const complete = (...words) =>
    folder
      .tool("bash", [
        "-c",
        'source usr/share/bash-completion/completions/tabook; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _tabook; echo "${COMPREPLY[*]}"',
        "-",
        "tabook",
        ...words,
      ])
      .trim();
  for (const [words, offered] of Object.entries({
    "--stri": "--strict --stride",
    tu: "tune",
    "--shuffle = r": "random",
    "--format = c": "cover",
    "graph -f s": "svg",
    "new --rules = p": "pack",
    "tune --wri": "--write",
    "lock --wri": "",
    "--strict check --fix": "--fix",
    "--no-pre": "--no-press",
    "help p": "phrases",
  }))
    assert.equal(complete(...words.split(" ")), offered, words);
  const specs = (command) =>
    folder.tool("zsh", [
      "-fc",
      `words=(tabook ${command} --) CURRENT=3; _arguments() { print -l -- "$@" }; f() { source usr/share/zsh/vendor-completions/_tabook }; f`,
    ]);
  assert.match(specs("book.md"), /^\*--shuffle=\[.*\]:shuffle:\(stride random none\)$/m);
  assert.match(specs("solve"), /^-f\+\[.*\]:format:\(text html json\)$/m);
  assert.deepEqual([/--write/.test(specs("tune")), /--write/.test(specs("book.md"))], [true, false]);
});

test("the archive runs from any folder on what it carries, and makes the same pages", async (t) => {
  const folder = new Folder({ "svg.md": "# a\n\n![A ring](a.svg) `code`\n" });
  folder.write("a.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>');
  pack(folder, "TGZ"); // the same files as the released .tar.xz, which takes two minutes to compress
  const name = folder.list().find((each) => /^tabook-[\d.]+-linux-\w+\.tar\.gz$/.test(each));
  folder.tool("tar", ["-xf", name]);
  fs.renameSync(folder.at(name.replace(".tar.gz", "")), folder.at("my tools"));
  const own = folder.at("my tools/bin/tabook");

  const outside = (text) =>
    text
      .match(/(?<=[" ])\/(usr|lib)\/[^"\s]*(\.so[.\d]*|\.dic|\.icc|\.ttf)(?=["\s])/g)
      .filter((file) => !/\/(ld-linux.*|lib(c|m|dl|rt|pthread|resolv))\.so|\/gconv\//.test(file));
  const openedOutside = (...args) => {
    folder.tool("strace", ["-f", "-z", "-e", "trace=openat", "-o", "opened", own, ...args]);
    return outside(folder.read("opened"));
  };
  folder.tool(own, ["-o", "first.pdf", "svg.md"]); // Fontconfig reads every font once, for its cache
  for (const lang of languages)
    assert.deepEqual(openedOutside("--strict", `--lang=${lang}`, "-o", "out.pdf", "svg.md"), [], lang);
  assert.deepEqual(openedOutside("-f", "all", "-o", "all", "--printer=drivethru", diceSample), []);
  const server = await preview(folder, ["svg.md", "--port=0"], own);
  const loaded = fs.readFileSync(`/proc/${server.child.pid}/maps`, "utf8");
  server.stop();
  assert.deepEqual(outside(loaded), []);

  const client = await LanguageClient.start(t, folder, [], own);
  assert.equal((await client.type("svg.md", "# a\n\n[Go](#b)\n"))[0].code, "dead-link");
  const { url } = await startEditor(t, folder, ["svg.md"], { command: own });
  const post = async (path, body) =>
    (await fetch(url + path, { method: "POST", body, headers: { Origin: new URL(url).origin } })).json();
  assert.equal((await post("press?button=epub", "")).output, "svg.epub");
  const textDocument = { uri: client.uri("svg.md") };
  for (const lang of languages) {
    const opening = { textDocument: { ...textDocument, text: `---\nlang: ${lang}\n---\n\n# a\n\nqqzx\n` } };
    const messages = [
      { method: "textDocument/didOpen", params: opening },
      { id: 1, method: "tabook/spelling", params: { textDocument } },
    ];
    const [{ result }] = await post("lsp?session=a&first=true", JSON.stringify(messages));
    assert.equal(result.ranges.length, 1, lang);
  }
  assert.match(
    folder.read("my tools/share/doc/tabook/licences/editor-packages"),
    /^# @codemirror\/view .*^# pdfjs-dist /ms,
  );
  assert.match(
    folder.tool("unzip", ["-p", "my tools/share/tabook/tabook.vsix", "extension/package.json"]),
    /onLanguage/,
  );

  for (const design of ["classic", "antique", "modern"]) {
    folder.tool(own, [`--design=${design}`, "-o", "theirs.pdf", diceSample]);
    folder.build(`--design=${design}`, "-o", "ours.pdf", diceSample);
    const pages = (file) => folder.tool("pdftotext", ["-layout", file, "-"]);
    assert.equal(pages("theirs.pdf"), pages("ours.pdf"));
  }
  for (const licence of ["fonts-sil-gentiumplus", "hyphen-sv", "hunspell-sv", "libstdc++6", "common-licenses/LGPL-2.1"])
    assert.ok(fs.existsSync(folder.at("my tools/share/doc/tabook/licences", licence)), licence);
});
