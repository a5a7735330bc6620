// Runs before the app's scripts, and tells whether what an action has started has ended.
(() => {
  /** @type {Map<unknown, {until: number, isBrief: boolean}>} */
  const pending = new Map();
  const begin = (/** @type {unknown} */ key, /** @type {number} */ limit, isBrief = true) =>
    pending.set(key, { until: Date.now() + limit, isBrief });
  // A request that only reads may be a long poll.
  const limitOf = (method = "GET") => (method.toUpperCase() === "GET" ? 3000 : Infinity);
  const { fetch, setTimeout, clearTimeout } = window;
  const { open } = XMLHttpRequest.prototype;
  let [depth, clicked] = [0, 0];
  // A dialog or a menu that is still opening may ignore the next click or key.
  const isMoving = () =>
    Date.now() - clicked < 1000 &&
    document.getAnimations().some((own) => own.playState === "running" && Number(own.effect?.getComputedTiming().endTime) <= 1000);
  addEventListener("click", () => (clicked = Date.now()), true);
  Object.assign(window, {
    fetch(/** @type {Request} */ input, /** @type {RequestInit} */ options) {
      const reply = fetch(input, options);
      begin(reply, limitOf(options?.method ?? input.method));
      return reply.finally(() => begin(reply, 50));
    },
    setTimeout(/** @type {Function} */ run, delay = 0, /** @type {unknown[]} */ ...rest) {
      if (typeof run !== "function" || delay > 2000 || depth > 2) return setTimeout(run, delay, ...rest);
      const own = depth + 1;
      const id = setTimeout(() => (pending.delete(id), (depth = own), run(...rest), (depth = 0)), delay);
      return (begin(id, Number(delay) + 500, delay <= 100), id);
    },
    clearTimeout: (/** @type {number} */ id) => (pending.delete(id), clearTimeout(id)),
    lastStatus(of = "any") {
      const all = /** @type {PerformanceResourceTiming[]} */ (performance.getEntries());
      const last = (/** @type {RegExp} */ kind) => all.findLast((own) => kind.test(own.initiatorType))?.responseStatus ?? 0;
      return Math.max(last(/navigation/), of === "page" ? 0 : last(/fetch|xml/));
    },
    isIdle(/** @type {boolean} */ isPatient) {
      const [page] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
      if (isPatient && page?.responseStatus >= 500) throw new Error(`the page was answered with ${page.responseStatus}`);
      const isWaiting = [...pending.values()].some((own) => own.until > Date.now() && (own.isBrief || isPatient));
      return document.readyState === "complete" && !isWaiting && !isMoving();
    },
  });
  XMLHttpRequest.prototype.open = function (/** @type {string} */ method, /** @type {unknown[]} */ ...rest) {
    this.addEventListener("loadstart", () => begin(this, limitOf(method)));
    this.addEventListener("loadend", () => begin(this, 50));
    Reflect.apply(open, this, [method, ...rest]);
  };
  // A form is sent a moment after its key or click.
  addEventListener("submit", (event) => begin(event.type, 100), true);
  addEventListener("beforeunload", () => begin(window, 1000));
})();
