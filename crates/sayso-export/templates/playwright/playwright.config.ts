import { defineConfig } from "@playwright/test";
import { baseUrl, timeout, viewport } from "./app";

export default defineConfig({
  testDir: "tests",
  // Scenarios may share the app's data.
  workers: 1,
  // Each action and check has its own limit.
  timeout: 0,
  reporter: "list",
  use: {
    baseURL: baseUrl || undefined,
    viewport,
    actionTimeout: timeout,
    navigationTimeout: 30_000,
    headless: !process.env.HEADED,
    launchOptions: { executablePath: process.env.BROWSER_PATH || undefined },
  },
});
