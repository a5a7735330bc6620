// Search, filters, the theme and enlarged screenshots. The page reads well without any of it.

/** @param {string} selector @param {ParentNode} root */
const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

const search = /** @type {HTMLInputElement} */ (all("#search")[0]);
const viewer = /** @type {HTMLDialogElement} */ (all("#viewer")[0]);
const filters = all("[data-filter]");
const items = all("[data-kind]").map((element) => ({ element, text: (element.textContent ?? "").toLowerCase() }));

function show() {
  const { filter, scenarios } = filters.find((own) => own.ariaPressed === "true")?.dataset ?? {};
  const ids = scenarios && new Set(scenarios.split(" ").map((index) => `scenario-${index}`));
  const words = search.value.toLowerCase().split(/\s+/);
  for (const { element, text } of items) {
    const isOfKind = ids ? ids.has(element.id) : !filter || element.dataset.kind === filter;
    element.hidden = !isOfKind || !words.every((word) => text.includes(word));
  }
  all("#shown")[0].textContent = `${items.filter(({ element }) => !element.hidden).length} of ${items.length} shown`;
}

/** A picture that several steps share is in the file once. @param {ParentNode} root */
function fillTwins(root) {
  for (const image of all("img[data-twin]:not([src])", root)) {
    image.setAttribute("src", document.getElementById(image.dataset.twin ?? "")?.getAttribute("src") ?? "");
  }
}

/** @param {Element} shot */
function enlarge(shot) {
  const frame = document.createElement("div");
  frame.className = "shot";
  frame.append(...shot.cloneNode(true).childNodes);
  all("img", frame)[0].removeAttribute("id");
  all("img", frame)[0].setAttribute("alt", "The page at this step");
  all("p", viewer)[0].textContent = shot.parentElement?.querySelector(".words")?.textContent ?? "";
  all(":scope > div", viewer)[0].replaceChildren(frame);
  viewer.showModal();
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
}

for (const filter of filters) {
  filter.addEventListener("click", () => {
    const chosen = filter.ariaPressed === "true" ? filters.find((own) => !own.dataset.filter) : filter;
    filters.forEach((own) => (own.ariaPressed = String(own === chosen)));
    show();
  });
}
search.addEventListener("input", show);
all("#theme")[0].addEventListener("click", switchTheme);
addEventListener("toggle", ({ target }) => target instanceof HTMLDetailsElement && fillTwins(target), true);
addEventListener("click", ({ target }) => {
  const shot = target instanceof Element && target.closest("button.shot");
  if (shot) enlarge(shot);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search) return;
  event.preventDefault();
  search.focus();
});
all("details[open]").forEach(fillTwins);
show();

export {};
