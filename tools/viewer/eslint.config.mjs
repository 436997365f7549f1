// Paths are relative to the repository's root, where tools/scripts/test-viewer.sh runs ESLint.
import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "write"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  {
    files: ["tools/viewer/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Users' text must stay text: use dom.js." })),
      ],
    },
  },
  // Tests also hold functions that run in the page.
  { files: ["tests/browser/*.mjs", "bench/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
