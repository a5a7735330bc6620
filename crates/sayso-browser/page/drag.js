// Runs under WebDriver BiDi. Firefox lets a driver's mouse start a native drag, but never drops it. So the native drag
// is called off, and the mouse's events are turned into those of a drag, within one document.

(() => {
  /** @type {{source: EventTarget, over: Element | null, accepted: boolean, dataTransfer: DataTransfer} | null} */
  let drag = null;

  /** Whether the page cancelled it. @param {string} type @param {EventTarget | null} target @param {MouseEvent} mouse */
  function send(type, target, { clientX, clientY, screenX, screenY, buttons }) {
    const place = { clientX, clientY, screenX, screenY, buttons, view: window };
    const details = { ...place, dataTransfer: drag?.dataTransfer, bubbles: true, cancelable: true, composed: true };
    return target?.dispatchEvent(new DragEvent(type, details)) === false;
  }

  /** @param {DragEvent} event */
  function start(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
    const dataTransfer = new DataTransfer();
    const texts = event.dataTransfer?.types.filter((type) => /^text\/(plain|html|uri-list)$/.test(type)) ?? [];
    for (const type of texts) dataTransfer.setData(type, event.dataTransfer?.getData(type) ?? "");
    drag = { source: event.composedPath()[0], over: null, accepted: false, dataTransfer };
    if (send("dragstart", drag.source, event)) drag = null;
  }

  /** @param {MouseEvent} event */
  function follow(event) {
    if (!drag) return;
    event.stopImmediatePropagation();
    const [over] = event.composedPath().filter((node) => node instanceof Element);
    if (event.type === "mousemove") {
      send("drag", drag.source, event);
      if (over !== drag.over) {
        send("dragenter", over, event);
        send("dragleave", drag.over, event);
      }
      Object.assign(drag, { over, accepted: send("dragover", over, event) });
    } else if (event.type === "mouseup") {
      send(drag.accepted ? "drop" : "dragleave", drag.over, event);
      send("dragend", drag.source, event);
      // The click that follows is no part of a drag.
      setTimeout(() => (drag = null));
    }
  }

  addEventListener("pointerdown", () => (drag = null), true);
  addEventListener("dragstart", (event) => event.isTrusted && start(event), true);
  for (const type of /** @type {const} */ (["pointermove", "mousemove", "pointerup", "mouseup", "click"])) {
    addEventListener(type, follow, true);
  }
})();
