// Fonts of kinds that are seldom installed, made from those that are.
import fs from "node:fs";
import { Folder } from "./tabook.mjs";

/** Big-endian numbers of 16 and of 32 bits. */
const shorts = (...numbers) => Buffer.from(Uint16Array.from(numbers).buffer).swap16();
const longs = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer).swap32();

/** The tables of the installed font that fits a pattern, by their tags. */
export function installedFont(pattern) {
  const bytes = fs.readFileSync(new Folder().tool("fc-match", ["-f", "%{file}", pattern]));
  const tables = {};
  for (let at = 12; at < 12 + 16 * bytes.readUInt16BE(4); at += 16) {
    const start = bytes.readUInt32BE(at + 8);
    tables[bytes.toString("latin1", at, at + 4)] = bytes.subarray(start, start + bytes.readUInt32BE(at + 12));
  }
  return tables;
}

/** The bytes of a font that stands at `offset` in its file. */
export function fontFile(tables, offset = 0) {
  const tags = Object.keys(tables).sort();
  const bodies = tags.map((tag) => Buffer.concat([tables[tag], Buffer.alloc(-tables[tag].length & 3)]));
  const power = Math.floor(Math.log2(tags.length));
  const head = [shorts(1, 0, tags.length, 16 << power, power, 16 * tags.length - (16 << power))];
  let at = offset + 12 + 16 * tags.length;
  for (const [i, tag] of tags.entries()) {
    head.push(Buffer.from(tag), longs(0, at, tables[tag].length));
    at += bodies[i].length;
  }
  return Buffer.concat([...head, ...bodies]);
}

export function collectionFile(fonts) {
  const offsets = [];
  const files = [];
  let at = 12 + 4 * fonts.length;
  for (const font of fonts) {
    offsets.push(at);
    files.push(fontFile(font, at));
    at += files.at(-1).length;
  }
  return Buffer.concat([Buffer.from("ttcf"), shorts(1, 0), longs(fonts.length, ...offsets), ...files]);
}

/** With its maker's word on embedding: 2 forbids it, and 4 allows previews and print. */
export function withFsType(tables, type) {
  const os2 = Buffer.from(tables["OS/2"]);
  os2.writeUInt16BE(type, 8);
  return { ...tables, "OS/2": os2 };
}

/** As a variable font of weights from 100, its default, to 900. Each 100 lifts a letter by a tenth of an em. */
export function withWeights(tables) {
  const glyphs = tables.maxp.readUInt16BE(4);
  const lift = 0.8 * tables.head.readUInt16BE(18);
  // At the axis's end one point rises, and its contour follows.
  const change = Buffer.concat([shorts(1, 10, 7, 0xa000, 0x4000), Buffer.from([1, 0, 0, 0x80, 0x40]), shorts(lift)]);
  const offsets = longs(...Array.from({ length: glyphs + 1 }, (_, i) => i * change.length));
  const data = 20 + offsets.length;
  const header = [shorts(1, 0, 1, 0), longs(data), shorts(glyphs, 1), longs(data)];
  return {
    ...tables,
    fvar: Buffer.concat([
      shorts(1, 0, 16, 2, 1, 20, 0, 8),
      Buffer.from("wght"),
      shorts(100, 0, 100, 0, 900, 0, 0, 256),
    ]),
    gvar: Buffer.concat([...header, offsets, ...Array(glyphs).fill(change)]),
  };
}
