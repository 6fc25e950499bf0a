// Making a hero, shopping, a full pack and foes at once, on a small screen.
import assert from "node:assert/strict";
import test from "node:test";
import { serve } from "../support/host.mjs";
import { outfit } from "../support/outfit.mjs";
import { assertAccessible, Phone } from "../support/phone.mjs";
import { newContext } from "../support/reader.mjs";
import { Folder } from "../support/tabook.mjs";

const folder = new Folder({ "book.md": outfit });
folder.build("--strict", "-o", "site", "book.md");
const { url } = await serve(folder.at("site"));

async function atTheHero(t, address = url) {
  const context = await newContext(t, { viewport: { width: 320, height: 553 }, reducedMotion: "reduce" });
  const phone = await Phone.open(await context.newPage(), address);
  await phone.go("Begin", "Your hero");
  await phone.tap(/^Roll$/);
  return phone;
}

async function inTheShop(t, address) {
  const phone = await atTheHero(t, address);
  for (const name of ["MIGHT +1", "MIGHT +1", "WITS +1", "Pedlar", "singing", "Set out"]) await phone.tap(name);
  await phone.find("The shelves are full");
  return phone;
}

async function sheetOf(phone) {
  await phone.tap("Adventure sheet");
  const text = await phone.text("dialog");
  await phone.tap("Close");
  return text;
}

const isOpen = ({ page }, name) => page.getByRole("button", { name }).isEnabled();

test("a hero shows what each choice gives, and sets out only when all is picked", async (t) => {
  const phone = await atTheHero(t);
  assert.match(await phone.text(".hero"), /Pedlar Gain 2 coins\. Miner Add the lamp \(Backpack\) to your sheet\./);
  assert.doesNotMatch(await phone.text(".hero"), /DREAD/);
  for (const name of ["MIGHT +1", "MIGHT +1", "MIGHT +1", "Miner", "singing"]) await phone.tap(name);
  assert.match(await phone.text(".points"), /MIGHT − 3 \+ WITS − 1 \+ Points left: 1/);
  assert.equal(await isOpen(phone, "Set out"), false);
  await assertAccessible(phone);
  for (const name of ["MIGHT −1", "WITS +1", "WITS +1", "Pedlar", "Set out"]) await phone.tap(name);
  assert.match(
    await sheetOf(phone),
    /MIGHT 2 WITS 3 HEALTH 4\d \/ 4\d coins 11 .*Backpack Free places: 3 Trade Pedlar Knack singing/i,
  );
});

test("a market's buttons keep their place, and a full pack asks what to leave, also after a reload", async (t) => {
  const phone = await inTheShop(t);
  assert.equal(await isOpen(phone, "Sell: the rope"), false);
  const rope = await phone.tap("Buy: the rope, 2 coins");
  await phone.stillHas("Buy: the rope", rope);
  assert.deepEqual([await isOpen(phone, "Buy: the rope"), await isOpen(phone, "Sell: the rope")], [false, true]);
  await assertAccessible(phone);
  await phone.tap("Buy: bun");
  await phone.sees(/^Backpack Free places: 0$/);
  await phone.tap("Buy: bun");
  await phone.sees("Backpack: there is no room for it all", "Places lacking: 1", /^the rope 2 places$/);
  assert.deepEqual(await phone.overflowing(), []);
  await assertAccessible(phone);
  await phone.page.reload();
  await phone.find("What do you leave");
  assert.equal(await phone.look("Walk on"), null);
  await phone.tap(/^the rope 2 places$/);
  await phone.tap("Buy: the axe");
  await phone.tap(/^the stick$/);
  assert.match(
    await sheetOf(phone),
    /coins 3 Weapons Free places: 0 the axe bonus \+2 Backpack Free places: 1 buns 2 .*Noted number \d/i,
  );
});

test("the reader picks what is lost, takes one of two, and returns to the noted number", async (t) => {
  const phone = await inTheShop(t);
  for (const name of ["Buy: the rope", "Buy: bun"]) await phone.tap(name);
  assert.doesNotMatch(await sheetOf(phone), /DREAD/);
  await phone.go("Walk on", "Backpack: what do you give up?");
  await phone.tap("buns (1)");
  await phone.tap("Do so: You may add the lamp");
  await phone.find("you have made your choice");
  assert.match(await sheetOf(phone), /DREAD 1 .*the rope 2 places the lamp/);
  await phone.tap("Read on");
  await phone.go("Go on", "They bite");
});

async function inTheDen(t, address) {
  const phone = await inTheShop(t, address);
  await phone.go("Walk on", "A crow");
  await phone.tap("Read on");
  await phone.go("Go on", "They bite");
  return phone;
}

const healthOf = async (phone) => Number((await phone.text(".sheet-bar")).match(/HEALTH (\d+)/)[1]);

test("all foes who stand strike, only the one who is picked is hurt, and fleeing has its price", async (t) => {
  const phone = await inTheDen(t);
  const health = await healthOf(phone);
  const attack = await phone.tap("Attack Badger");
  await phone.stillHas("Attack Badger", attack);
  assert.match(await phone.text(".standings"), /Stoat HEALTH 2 Badger HEALTH 0/);
  assert.deepEqual([await healthOf(phone), await isOpen(phone, "Attack Badger")], [health - 3, false]);
  assert.deepEqual(await phone.overflowing(), []);
  await assertAccessible(phone);
  await phone.tap("Attack Stoat");
  assert.equal(await healthOf(phone), health - 4);
  await phone.go(/^Run/, "Test your WITS against 8");
  assert.equal(await healthOf(phone), health - 7);
});

test("such a fight goes on in a new edition, with the wounds that each foe has", async (t) => {
  const editions = new Folder({ "book.md": outfit });
  editions.build("-o", "site", "book.md");
  const phone = await inTheDen(t, (await serve(editions.at("site"))).url);
  await phone.tap("Attack Stoat");
  const health = await healthOf(phone);
  editions.write("book.md", outfit.replace("They bite.", "They bite. {gain 1 gold}"));
  editions.build("-o", "site", "book.md");
  await phone.page.reload();
  await phone.find("coins +1");
  await phone.tap("Attack Stoat");
  assert.match(await phone.text(".standings"), /Stoat HEALTH 0 Badger HEALTH 1/);
  assert.equal(await healthOf(phone), health - 3);
});
