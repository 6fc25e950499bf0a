// What the script knows of its book. The build puts the real values in the place of this module.

export const book = {
  mark: "", // the book's identity
  prefix: "",
  entry: "",
  start: "",
  numbering: "", // changes when any section's number does
  endingMarks: "", // one for each ending, with spaces between them
  rounds: "", // of key derivation, in a sealed site
  menu: "", // its HTML
  custom: "", // the file of the theme's custom.js, if it has one
  say: /** @type {Record<string, string>} */ ({}),
};
