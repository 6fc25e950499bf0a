import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  { files: ["templates/**"], languageOptions: { globals: globals.browser } },
  { files: ["cmake/**", "editors/**"], languageOptions: { globals: globals.node } },
  // The tests also hold functions that run in the browser.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
