// Tells the test's server what was really done to the page.
(() => {
  const CLICKABLE = `button, a, summary, [onclick], [data-log], [type=submit], [type=button], [type=reset],
    [role=button], [role=tab], [role=menuitem], [role=switch], [role=option]`;
  const FIELD = "input:not([type=submit], [type=button], [type=reset]), select, textarea, [contenteditable]";
  const tidy = (text) => String(text ?? "").replace(/\s+/g, " ").trim();

  // Synchronous, so that effects arrive in order, and before the page is left.
  window.log = (effect) => {
    const request = new XMLHttpRequest();
    request.open("GET", `/_record?effect=${encodeURIComponent(effect)}`, false);
    request.send();
  };
  window.say = (text) => document.body.appendChild(Object.assign(document.createElement("p"), { textContent: text }));

  function describe(element, ...names) {
    const row = element.closest("[data-row], tr");
    const name = [element.dataset.log, ...names, element.ariaLabel, element.title, element.id].map(tidy).find(Boolean);
    return row ? `${name} @ ${tidy(row.dataset.row ?? row.cells[0].textContent)}` : name;
  }

  function valueOf(field) {
    if (field.type === "checkbox") return field.checked;
    if (field.files) return [...field.files].map((file) => file.name);
    if (field.selectedOptions) return [...field.selectedOptions].map((option) => option.text);
    return tidy(field.value ?? field.innerText);
  }

  function on(type, selector, effect) {
    const listener = (event) => {
      const element = event.composedPath().find((node) => node.matches?.(selector));
      const text = element && !("quiet" in document.body.dataset) && effect(element);
      if (text) window.log(text);
    };
    addEventListener(type, listener, true);
  }

  on("click", `${CLICKABLE}, ${FIELD}`, (element) =>
    element.matches(FIELD) ? null : `click ${describe(element, element.textContent, element.value)}`);
  on("input", FIELD, (field) =>
    `set ${describe(field, field.name, field.labels?.[0]?.firstChild.textContent, field.placeholder)}=${valueOf(field)}`);
  on("submit", "form", () => "submit");
  addEventListener("submit", (event) => event.target.hasAttribute("action") || event.preventDefault(), true);
})();
