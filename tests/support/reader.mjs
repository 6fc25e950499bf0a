// A small book in a plain and a sealed edition, and a reader who plays it by what the page shows.
import assert from "node:assert/strict";
import { after, before } from "node:test";
import { answer, launch, serve, shows } from "./browser.mjs";
import { Folder } from "./tabook.mjs";

export const mill = `---
title: The Mill
description: A short tale.
secret: a-secret-of-some-length
seal-rounds: 1000
---

# Rules

Read slowly.

# gate

The gate is shut.[^1] [Knock](#door) or [wait](#lane).

[^1]: It always is.

# lane

The lane is muddy. [Go home](#home) or [try the door](#door).

# door

What turns all day? [Give up](#home).

~~~riddle
wheel | the wheel -> loft
stone -> cellar
sail -> "This is no windmill."
hint: It is wet.
hint: It is round.
~~~

# loft

Sacks everywhere. ![A sack](sack.svg) [Climb](#roof) or [descend](#cellar).

# cellar

Rats everywhere. Who lives here? [Go up](#loft).

~~~riddle
miller -> roof
~~~

# roof {.ending}

Stars everywhere.

# home {.ending}

Tea is ready.

# Thanks

To the miller.
`;

/** A name that Chromium takes for an ordinary, insecure host, though it leads to the loopback address. */
export const plainHost = "plain.test";

export const shared = {};
before(
  async () =>
    (shared.browser = await launch([`--host-resolver-rules=MAP ${plainHost} 127.0.0.1`, "--no-proxy-server"])),
);
after(() => shared.browser.close());

export class Edition {
  constructor(sealed) {
    this.sealed = sealed;
    this.name = sealed ? "sealed" : "plain";
    this.folder = new Folder({
      "sack.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle r="9"/></svg>',
    });
    this.publish();
  }

  publish(text = mill, into = "site/") {
    this.folder.write("mill.md", text);
    this.folder.build(`--seal=${this.sealed}`, "-o", into, "mill.md");
  }

  serve(options) {
    return serve(this.folder.at("site"), options);
  }
}

export async function newContext(t, options = {}) {
  const context = await shared.browser.newContext({ viewport: { width: 360, height: 640 }, ...options });
  context.setDefaultTimeout(20_000);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().message));
  t.after(async () => {
    await context.close();
    assert.deepEqual(
      errors.filter((message) => !message.includes("Unexpected token '<'")),
      [],
    );
  });
  return context;
}

export class Reader {
  /** `view` is the page, or a frame in it. */
  constructor(page, view = page) {
    this.page = page;
    this.view = view;
  }

  static async open(context, url) {
    const reader = new Reader(await context.newPage());
    await reader.page.goto(url);
    return reader;
  }

  /** Waits for a page with these words, and for its script to have settled in. */
  async sees(words) {
    await shows(this.view, words);
    await this.view.waitForFunction(() => history.state !== null || location.hash !== "");
  }

  async follow(name, words) {
    await this.view.getByRole("link", { name, exact: true }).first().click();
    await this.sees(words);
  }

  async press(name, words) {
    await this.view.getByRole("button", { name }).first().click();
    if (words) await this.sees(words);
  }

  async answer(text, words) {
    await answer(this.view, text);
    await this.sees(words);
  }

  async toTheDoor() {
    await this.follow("Begin", "The gate");
    await this.follow("Knock", "What turns");
  }

  async go(steps, words) {
    await this.view.evaluate((delta) => history.go(delta), steps);
    await this.sees(words);
  }

  async reload(words) {
    await this.page.reload({ waitUntil: "commit" });
    await this.sees(words);
  }

  async permalink() {
    await this.press("Menu");
    await this.press("Copy permalink");
    await this.view.locator(".permalink").waitFor();
    const link = await this.view.locator(".permalink").inputValue();
    await this.press("Close");
    return link;
  }

  /** The length of each saved path, the shortest first. */
  saves() {
    return this.view.evaluate(() =>
      Object.keys(localStorage)
        .filter((key) => key.includes(":play:"))
        .map((key) => JSON.parse(localStorage[key]).path.length)
        .sort(),
    );
  }
}
