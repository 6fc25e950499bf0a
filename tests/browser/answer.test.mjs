// The site's own copies of what the program also does. They need no browser.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import test from "node:test";
import { normaliseAnswer } from "../../templates/site/script/answer.js";
import { sha256 } from "../../templates/site/script/sha256.js";

test("answers are normalised as in the program", () => {
  const vectors = JSON.parse(fs.readFileSync(new URL("../data/answers.json", import.meta.url), "utf8"));
  assert.ok(vectors.length > 0);
  for (const { typed, normal, exact = false } of vectors)
    for (const answer of typed) assert.equal(normaliseAnswer(answer, exact), normal, answer);
});

test("SHA-256 is right at every length of padding", () => {
  for (let length = 0; length < 200; length++) {
    const bytes = Uint8Array.from({ length }, (_, at) => at * 131 + length);
    assert.deepEqual(Buffer.from(sha256(bytes)), createHash("sha256").update(bytes).digest());
  }
});
