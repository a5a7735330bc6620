import playwright from "eslint-plugin-playwright";
import typescript from "typescript-eslint";

export default [
  ...typescript.configs.recommended,
  { ...playwright.configs["flat/recommended"], files: ["**/*.ts"] },
  // A scenario may have its checks in a shared step, or only act.
  { rules: { "playwright/expect-expect": "off" } },
];
