// A small book, in a plain and a sealed edition.
import { serve } from "./host.mjs";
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

The lane is muddy. [Go home](#home), [linger](#lane) or [try the door](#door).

# door

What turns all day? [Give up](#home).

~~~riddle
wheel | the wheel -> loft
stone -> cellar
sail -> "This is no *windmill*."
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

export class Edition {
  constructor(sealed) {
    this.sealed = sealed;
    this.name = sealed ? "sealed" : "plain";
    this.folder = new Folder({
      "sack.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle r="9"/></svg>',
    });
    this.publish();
  }

  publish(text = mill, into = "site/", ...flags) {
    this.folder.write("mill.md", text);
    this.folder.build(`--seal=${this.sealed}`, ...flags, "-o", into, "mill.md");
  }

  serve(options) {
    return serve(this.folder.at("site"), options);
  }
}
