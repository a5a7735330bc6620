// Runs in the page's own world, since timers cannot be seen from any other. It tells the
// isolated world, by events, when a short timer is set and when it ends. It leaves no name behind.

(() => {
  const LONGEST_DELAY = 1500;
  const LONGEST_TICK = 50;
  const { setTimeout: set, clearTimeout: clear, CustomEvent: Signal } = window;
  const dispatch = window.dispatchEvent.bind(window);
  const sourceOf = Function.prototype.toString;
  /** @param {string} detail */
  const tell = (detail) => dispatch(new Signal("sayso-timer", { detail }));

  /** @type {Set<unknown>} */
  const pending = new Set();
  /** How often each kind of timer has fired since the last input. @type {Map<string, number>} */
  const firings = new Map();
  /** @type {Set<string>} */
  const pollers = new Set();
  /** The intervals that are quick enough to step an animation. @type {Set<unknown>} */
  const ticks = new Set();
  let running = "";

  for (const type of ["pointerdown", "keydown", "input"]) addEventListener(type, () => firings.clear(), true);

  /** @param {unknown} id */
  const end = (id) => pending.delete(id) && tell(`${id}`);

  window.setTimeout = new Proxy(set, {
    apply(_set, _this, [callback, delay, ...rest]) {
      const wait = Number(delay) || 0;
      if (typeof callback !== "function" || wait > LONGEST_DELAY) return set(callback, delay, ...rest);
      const kind = `${wait} ${sourceOf.call(callback).slice(0, 200)}`;
      if (firings.size > 1000) firings.clear();
      if ((firings.get(kind) ?? 0) >= 3) pollers.add(kind);
      const answersInput = window.event instanceof UIEvent;
      const repeats = !answersInput && (kind === running || pollers.has(kind));
      const id = set(() => {
        firings.set(kind, (firings.get(kind) ?? 0) + 1);
        running = kind;
        try {
          callback.apply(window, rest);
        } finally {
          running = "";
          end(id);
        }
      }, delay);
      if (!repeats) {
        pending.add(id);
        tell(`${id} ${wait}`);
      }
      return id;
    },
  });

  window.clearTimeout = new Proxy(clear, {
    apply(_clear, _this, [id]) {
      end(id);
      ticks.delete(id);
      clear(id);
    },
  });

  const { setInterval: repeat, requestAnimationFrame: askFrame } = window;
  const clock = performance.now.bind(performance);
  let frameAsked = -Infinity;
  let awaitsFrame = false;
  window.requestAnimationFrame = new Proxy(askFrame, {
    apply(_ask, _this, [callback]) {
      frameAsked = clock();
      if (!awaitsFrame) askFrame(() => (awaitsFrame = false));
      awaitsFrame = true;
      return askFrame(callback);
    },
  });
  window.setInterval = new Proxy(repeat, {
    apply(_repeat, _this, [callback, delay, ...rest]) {
      const id = repeat(callback, delay, ...rest);
      if (!(delay > LONGEST_TICK)) ticks.add(id);
      return id;
    },
  });
  window.clearInterval = new Proxy(window.clearInterval, {
    apply(_clear, _this, [id]) {
      ticks.delete(id);
      clear(id);
    },
  });
  addEventListener("sayso-ticking", (event) => {
    if (ticks.size > 0 || awaitsFrame || clock() - frameAsked < LONGEST_TICK) event.preventDefault();
  });
})();
