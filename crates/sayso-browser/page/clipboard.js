// Runs in the page's own world, and tells of what the page copies. Scenarios that run side by side share the browser's
// one clipboard, so it is never read.
(() => {
  if (typeof Clipboard === "undefined") return;
  const { CustomEvent: Signal } = window;
  const dispatch = window.dispatchEvent.bind(window);
  /** @param {string} detail */
  const tell = (detail) => dispatch(new Signal("sayso-copied", { detail }));
  /** @param {ClipboardItem[]} items */
  const textOf = async ([item]) => (item.types.includes("text/plain") ? (await item.getType("text/plain")).text() : "");

  for (const name of /** @type {const} */ (["write", "writeText"])) {
    const telling = new Proxy(Clipboard.prototype[name], {
      async apply(write, self, args) {
        await Reflect.apply(write, self, args);
        tell(name === "write" ? await textOf(args[0]) : String(args[0]));
      },
    });
    Object.assign(Clipboard.prototype, { [name]: telling });
  }
})();
