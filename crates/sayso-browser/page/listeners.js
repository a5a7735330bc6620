// Runs in the page's own world, since listeners cannot be seen from any other. Asked by an event, it answers with one
// on each element that listens for clicks.

(() => {
  const TYPES = ["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"];
  const REACT_PROPS = ["onClick", "onDoubleClick", "onMouseDown", "onMouseUp", "onPointerDown", "onPointerUp"];
  /** Solid and Svelte keep a delegated handler on its element. */
  const PROPERTIES = [...TYPES.map((type) => `on${type}`), "$$click", "__click"];
  const { addEventListener: add, removeEventListener: remove, dispatchEvent: dispatch } = EventTarget.prototype;
  const Signal = Event;

  /** @type {WeakMap<object, [string, unknown][]>} */
  const listeners = new WeakMap();

  /** @param {Function} method @param {boolean} adds */
  const noting = (method, adds) =>
    new Proxy(method, {
      apply(_method, self, args) {
        const result = Reflect.apply(method, self, args);
        const [type, listener] = args;
        if (TYPES.includes(type)) {
          const others = listeners.get(self ?? window)?.filter((own) => own[0] !== type || own[1] !== listener) ?? [];
          listeners.set(self ?? window, adds ? [...others, [type, listener]] : others);
        }
        return result;
      },
    });
  Object.assign(EventTarget.prototype, {
    addEventListener: noting(add, true),
    removeEventListener: noting(remove, false),
  });

  /** @param {any} target */
  function listens(target) {
    const props = Object.keys(target).find((key) => /^__react(Props|EventHandlers)\$/.test(key));
    // React gives an element with a handler an empty `onclick`, and leaves it there when the handler goes.
    if (props && REACT_PROPS.some((name) => target[props]?.[name])) return true;
    return Boolean(listeners.get(target)?.length) || (!props && PROPERTIES.some((name) => target[name]));
  }

  /** What the handlers that jQuery keeps on an outer element are for. @param {any} target @returns {Element[]} */
  function delegatesOf(target) {
    const { jQuery } = /** @type {any} */ (window);
    try {
      const handlers = TYPES.flatMap((type) => jQuery?._data?.(target, "events")?.[type] ?? []);
      return handlers.flatMap(({ selector }) => (selector ? jQuery(target).find(selector).get() : []));
    } catch {
      return [];
    }
  }

  /** @param {Document | ShadowRoot} root @returns {Element[]} */
  const elementsIn = (root) =>
    [...root.querySelectorAll("*")].flatMap((own) => (own.shadowRoot ? [own, ...elementsIn(own.shadowRoot)] : own));

  add.call(window, "sayso-who-listens", (event) => {
    event.preventDefault();
    const listening = [window, document, ...elementsIn(document)].filter(listens);
    for (const target of new Set([...listening, ...listening.flatMap(delegatesOf)])) {
      const element = target instanceof Element && target !== document.documentElement ? target : document.body;
      if (element) dispatch.call(element, new Signal("sayso-listens", { composed: true }));
    }
  });
})();
