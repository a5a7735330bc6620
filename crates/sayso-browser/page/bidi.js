// Runs after the isolated script under WebDriver BiDi, and reports what that protocol tells late or not at all.

(() => {
  const world = /** @type {{saysoDocument?: string, saysoReport: (news: string) => void}} */ (
    /** @type {unknown} */ (globalThis)
  );
  // Calls go to a frame, whichever document is in it by then. This tells its documents apart.
  world.saysoDocument = Math.random().toString(36).slice(2);
  world.saysoReport(`document ${world.saysoDocument}`);
  // A new tab leaves its first blank page for another.
  if (location.protocol !== "about:") addEventListener("beforeunload", () => world.saysoReport("leaving"));
  addEventListener("unhandledrejection", (event) => event.defaultPrevented || world.saysoReport("rejection"));
})();
