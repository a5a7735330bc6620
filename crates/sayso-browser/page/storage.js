// Carries what a page has stored from one browser context to another.

/** @typedef {{origin: string, local: [string, string][], session: [string, string][]}} Stored */

/** @param {Storage} storage @returns {[string, string][]} */
function entriesOf(storage) {
  const keys = Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? "");
  return keys.map((key) => [key, storage.getItem(key) ?? ""]);
}

/** @returns {Stored} */
export const readStorage = () => ({
  origin: location.origin,
  local: entriesOf(localStorage),
  session: entriesOf(sessionStorage),
});

/** Storage that holds anything has been written already, and maybe changed since. @param {Stored} stored */
export function writeStorage({ origin, local, session }) {
  if (location.origin !== origin || localStorage.length + sessionStorage.length > 0) return;
  for (const [key, value] of local) localStorage.setItem(key, value);
  for (const [key, value] of session) sessionStorage.setItem(key, value);
}
