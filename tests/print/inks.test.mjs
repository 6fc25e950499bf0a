// JPEGs in CMYK or with a rare coding: on the press, and on screens.
import assert from "node:assert/strict";
import test from "node:test";
import { Pdf } from "../support/pdf.mjs";
import { Folder } from "../support/tabook.mjs";

/** Patches of 16 by 16 pixels, in per cent: cyan, black, a rich black within the limit, and one far over it. */
const patches = [
  [100, 0, 0, 0],
  [0, 0, 0, 100],
  [60, 40, 30, 100],
  [100, 100, 100, 100],
];
/** A square of #2060c0, from `cjpeg -arithmetic`. */
const arithmetic = Buffer.from(
  "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAMCAgMCAgMDAwMEAwMEBQgFBQQEBQoHBwYIDAoMDAsKCwsNDhIQDQ4RDgsLEBYQERMUFRUVDA8XGBYUGBIUFRT/2wBDAQMEBAUEBQkFBQkUDQsNFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBT/yQARCAAQABADASIAAhEBAxEB/8wACgAQEAUBEBEF/9oADAMBAAIRAxEAPwD/ANIAEhEvKdD/2Q==",
  "base64",
);

const folder = new Folder({ "arithmetic.jpg": arithmetic });
function drawInks(name, inks, ...options) {
  const input = Buffer.from(
    inks.flatMap((patch) => Array(256).fill(patch).flat()).map((ink) => Math.round(2.55 * ink)),
  );
  const size = `16x${16 * inks.length}`;
  folder.tool("convert", ["-size", size, "-depth", "8", "cmyk:-", "-quality", "100", ...options, name], { input });
}
drawInks("inks.jpg", patches);
drawInks("profiled.jpg", patches, "-profile", "/usr/share/color/icc/ghostscript/default_cmyk.icc");

function build(picture, ...flags) {
  folder.write("book.md", `---\ncover: ${picture}\n---\n# a {.ending}\n\n![Art](${picture}){width=1mm}\n`);
  return folder.report("book.md", ...flags);
}

/** The bytes of a PDF's last picture; a JPEG stays one. */
function pictureIn(name) {
  const { object } = new Pdf(folder, name)
    .json()
    .pages.flatMap(({ images }) => images)
    .at(-1);
  const args = [`--show-object=${parseInt(object)}`, "--filtered-stream-data", name];
  return folder.tool("qpdf", args, { encoding: "buffer" });
}

function assertNear(got, wanted, slack) {
  assert.ok(
    got.length === wanted.length && wanted.every((value, i) => Math.abs(got[i] - value) <= slack),
    `${got}, not ${wanted}`,
  );
}

test("CMYK art keeps its inks in the interior and on the cover, and a note says where the limit took some", () => {
  for (const [picture, ...flags] of [
    ["inks.jpg", "--printer=ingram", "--colour"],
    ["profiled.jpg", "--printer=drivethru", "--colour"],
    ["inks.jpg", "--printer=ingram", "--format=cover"],
  ]) {
    const { diagnostics } = build(picture, "-o", "press.pdf", ...flags);
    assert.equal(diagnostics.filter(({ message }) => /more ink than the printer takes/.test(message)).length, 1);
    const bytes = pictureIn("press.pdf");
    const inks = patches.flatMap((_, i) => [...bytes.subarray(1024 * i, 1024 * i + 4)].map((ink) => ink / 2.55));
    assertNear(inks, [...patches.slice(0, 3).flat(), 46.5, 46.5, 46.5, 100], 1);
  }
  drawInks("light.jpg", patches.slice(0, 3));
  const { codes } = build("light.jpg", "-o", "press.pdf", "--printer=ingram", "--colour");
  assert.deepEqual(codes, ["press-rule"], "too few pages");
});

for (const [picture, colour] of [
  ["inks.jpg", [0, 255, 255]],
  ["profiled.jpg", [0, 174, 239]],
  ["arithmetic.jpg", [32, 96, 192]],
])
  test(`every edition for a screen gets ${picture} as an ordinary JPEG in RGB`, () => {
    build(picture, "--format=all");
    folder.tool("unzip", ["-qoj", "book.epub", "-d", "epub"]);
    folder.tool("pdfimages", ["-j", "book.pdf", "epub/pdf"]);
    const files = ["epub", "book-site"].flatMap((edition) =>
      folder
        .list(edition)
        .filter((name) => name.endsWith(".jpg"))
        .map((name) => folder.read(`${edition}/${name}`, null)),
    );
    const [, inline] = folder.read("book.html").match(/data:image\/jpeg;base64,([^"]+)/);
    assert.ok(files.length >= 4);
    for (const input of [...files, Buffer.from(inline, "base64")]) {
      assert.ok(input.includes(Buffer.from("ffc0001108", "hex")), "a baseline frame of three channels");
      assertNear([...folder.tool("convert", ["jpg:-", "rgb:-"], { input, encoding: null }).subarray(0, 3)], colour, 4);
    }
    folder.tool("rm", ["-r", "epub", "book-site"]);
  });

test("line art in black ink is black on a grey page, whatever its profile", () => {
  drawInks("line.jpg", [patches[1]], "-profile", "/usr/share/color/icc/ghostscript/default_cmyk.icc");
  build("line.jpg", "-o", "grey.pdf", "--printer=kdp");
  folder.tool("pdfimages", ["-j", "grey.pdf", "grey"]);
  assertNear([folder.tool("convert", ["grey-000.jpg", "gray:-"], { encoding: null })[0]], [0], 2);
});
