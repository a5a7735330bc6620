// Tells Rust things as they happen, since a document may be gone before it is next asked.

/** @param {{appeared: string[]} | {copied: string} | "blocked-submit" | "download" | "gesture"} news */
export function report(news) {
  const { saysoReport } = /** @type {{saysoReport?: (json: string) => void}} */ (globalThis);
  saysoReport?.(JSON.stringify(news));
}
