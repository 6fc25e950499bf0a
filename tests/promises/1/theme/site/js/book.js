// What the script knows of its book. The build puts the real values in the place of this module.

export const book = {
  mark: "", // the book's identity
  prefix: "",
  entry: "",
  start: "",
  endings: "", // how many there are
  rounds: "", // of key derivation, in a sealed site
  menu: "", // its HTML
  say: /** @type {Record<string, string>} */ ({}),
};
