// Draws numbered boxes over elements, for a person or a model to point at.

/** @type {HTMLElement | null} */
let boxLayer = null;

/** With none, it takes them away. @param {[string, [number, number, number, number]][]} boxes */
export function outlineBoxes(boxes) {
  boxLayer?.remove();
  if (boxes.length === 0) return;
  boxLayer = document.createElement("sayso-boxes");
  boxLayer.style.cssText = "all: initial; position: absolute; left: 0; top: 0; pointer-events: none";
  for (const [label, [x, y, width, height]] of boxes) {
    const box = boxLayer.appendChild(document.createElement("sayso-box"));
    box.style.cssText = `all: initial; position: absolute; pointer-events: none; outline: 2px solid #e0c;
      left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    const tag = box.appendChild(document.createElement("sayso-tag"));
    tag.style.cssText =
      "all: initial; position: absolute; bottom: 100%; background: #e0c; color: #fff; font: bold 11px sans-serif";
    tag.textContent = label;
  }
  // Only the top layer is above a modal dialog.
  boxLayer.popover = "manual";
  document.documentElement.append(boxLayer);
  boxLayer.showPopover();
}
