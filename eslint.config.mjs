import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", ".tools/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["**/*.jsx"],
    languageOptions: { parserOptions: { ecmaFeatures: { jsx: true } } },
    // ESLint does not count a component's use in JSX.
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^[A-Z]" }] },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
