// A hero that a reader has kept goes on in every later release. hero/ holds one as a file, a code and a browser's storage.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { serve } from "../support/host.mjs";
import { Phone } from "../support/phone.mjs";
import { newContext } from "../support/reader.mjs";
import { Folder } from "../support/tabook.mjs";

const folder = new Folder();
fs.cpSync(new URL("hero", import.meta.url), folder.path, { recursive: true });
folder.build("-o", "site", "two/book.md");
const { url } = await serve(folder.at("site"));

const ways = {
  storage: (phone) => phone.tap("Continue with your hero"),
  file: async (phone) => {
    await phone.tap("Bring a hero");
    await phone.page.setInputFiles("input[type=file]", folder.at("hero.json"));
  },
  code: async (phone) => {
    await phone.tap("Bring a hero");
    await phone.page.getByLabel("Your hero’s code").fill(folder.read("code.txt"));
    await phone.tap("Use the code");
  },
};

for (const [way, bring] of Object.entries(ways))
  test(`a hero's ${way} brings them whole into the sequel`, async (t) => {
    const localStorage = way === "storage" ? JSON.parse(folder.read("storage.json")) : [];
    const storageState = { cookies: [], origins: [{ origin: url.slice(0, -1), localStorage }] };
    const phone = await Phone.open(
      await (await newContext(t, { reducedMotion: "reduce", storageState })).newPage(),
      url,
    );
    await phone.go("Begin", "A new hero");
    await bring(phone);
    await phone.find("From The Orchard");
    await phone.tap("Set out");
    await phone.find("still itching");
    assert.match(await phone.text(".sheet-bar"), /PLUCK 4\b.*coins 11\b/);
  });
