// The recorder's bar. It lies outside the body, so no snapshot has it.

/** @type {HTMLElement | null} */
let barHost = null;
/** @type {HTMLElement | null} */
let checkButton = null;

/** @param {Event} event */
export const isOnBar = (event) => barHost !== null && event.composedPath().includes(barHost);

/** @param {boolean} isOn */
export function showPointing(isOn) {
  if (checkButton) checkButton.textContent = isOn ? "Click what to check" : "Add a check";
}

/** Which button an event on the bar is for. @param {MouseEvent} event */
export const barButtonAt = (event) =>
  event.clientX <= (checkButton?.getBoundingClientRect().right ?? 0) ? "add-check" : "finish";

/** Only the top layer is above a modal dialog, and there the latest is on top. */
export function raiseBar() {
  if (!barHost) return;
  if (!barHost.isConnected) document.documentElement.append(barHost);
  if (barHost.matches(":popover-open")) barHost.hidePopover();
  barHost.showPopover();
}

/** A modal dialog makes all else inert, so the bar is also known by its place. @param {MouseEvent} event */
export function isOverBar({ clientX, clientY }) {
  const box = barHost?.getBoundingClientRect();
  return box !== undefined && clientX >= box.left && clientX <= box.right && clientY >= box.top;
}

/** While sayso itself clicks, the bar is not in its way. @param {boolean} isSolid */
export function setBarSolid(isSolid) {
  if (barHost) barHost.style.pointerEvents = isSolid ? "auto" : "none";
}

export function showBar() {
  barHost = document.createElement("sayso-bar");
  barHost.style.cssText = `all: initial; position: fixed; inset: auto auto 0 50%; translate: -50%; display: flex;
    background: #222; border-radius: 8px 8px 0 0; cursor: pointer; user-select: none`;
  barHost.popover = "manual";
  const root = barHost.attachShadow({ mode: "closed" });
  const [check, finish] = [140, 60].map((width) => {
    const button = root.appendChild(document.createElement("span"));
    button.style.cssText = `width: ${width}px; color: #fff; font: 13px/28px sans-serif; text-align: center`;
    return button;
  });
  [checkButton, finish.textContent] = [check, "Finish"];
  showPointing(false);
  raiseBar();
}
