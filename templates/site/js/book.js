// What the script knows of its book. The build puts the real values in the place of this module.

export const book = {
  mark: "",
  prefix: "",
  entry: "",
  say: /** @type {Record<string, string>} */ ({}),
};
