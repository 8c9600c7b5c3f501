import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // Tests run in Node, and hand functions to the browser.
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ["page.js"], languageOptions: { globals: { wasm_bindgen: "readonly" } } },
];
