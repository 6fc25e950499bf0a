// What the script knows of its book. The build puts the real values in the place of this module.

export const book = {
  mark: "", // the book's identity
  prefix: "",
  entry: "",
  start: "",
  entries: /** @type {Record<string, string>} */ ({}), // the pages that other books lead to, by their marks
  numbering: "", // changes when any section's number does
  endingMarks: "", // one for each ending, with spaces between them
  rounds: "", // of key derivation, in a sealed site
  menu: "", // its HTML
  custom: "", // the file of the theme's custom.js, if it has one
  say: /** @type {Record<string, string>} */ ({}),
};
