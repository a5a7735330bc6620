// What every page of the museum has: a menu, a clock, a counter, and many controls that lead nowhere.
const menu = { "/": "Home", "/exhibits": "Exhibits", "/shop": "Shop", "/members": "Members", "/about": "About" };
const links = Object.entries(menu).map(([path, name]) => `<a href="${path}">${name}</a>`);
document.body.insertAdjacentHTML("afterbegin", `<nav>${links.join(" ")}</nav><h2 id="clock"></h2>`);
const clock = document.getElementById("clock");
const tick = () => (clock.textContent = `It is ${new Date().toISOString().slice(11, 19)}`);
tick();
setInterval(tick, 1000);

document.body.insertAdjacentHTML("beforeend", `<footer><button id="applause">Applaud (0)</button></footer>`);
let applause = 0;
document.getElementById("applause").onclick = (event) => (event.target.textContent = `Applaud (${++applause})`);

window.idle = (topic) =>
  ["Like", "Share", "Print", "Compare", "Follow", "Rate", "Pin", "Flag"]
    .map((verb) => `<button type="button" onclick="this.classList.toggle('pressed')">${verb} ${topic}</button>`)
    .join(" ");
for (const place of document.querySelectorAll("[data-idle]")) place.innerHTML = window.idle(place.dataset.idle);
