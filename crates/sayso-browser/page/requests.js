// Runs in the page's own world under WebDriver BiDi, which tells of a request some time after the page has made it.
// Until then, the request counts as a short timer.

(() => {
  const NOTICE = 250;
  const { setTimeout: set, CustomEvent: Signal } = window;
  const dispatch = window.dispatchEvent.bind(window);
  let count = 0;

  /** Returns the function that ends it. */
  function start() {
    const id = `request${count++}`;
    const end = () => dispatch(new Signal("sayso-timer", { detail: id }));
    dispatch(new Signal("sayso-timer", { detail: `${id} 0` }));
    set(end, NOTICE);
    return end;
  }

  window.fetch = new Proxy(window.fetch, {
    apply: (fetch, self, args) => Reflect.apply(fetch, self, args).finally(start()),
  });
  XMLHttpRequest.prototype.send = new Proxy(XMLHttpRequest.prototype.send, {
    apply(send, request, args) {
      request.addEventListener("loadend", start(), { once: true });
      return Reflect.apply(send, request, args);
    },
  });
})();
