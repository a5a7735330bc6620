// Where a dragged thing is let go, and whether that has moved anything.
import { bringIntoView, centreOf } from "./aim.js";
import { elementAt, elementOf, lineage, nodeOf } from "./dom.js";
import { pointsOn } from "./surfaces.js";

/** How far from the edge of a row the mouse is let go, as a share of the row. */
const INSET = 0.2;

/** The largest box around it that has a sibling of its own kind. @param {Element} element */
function rowOf(element) {
  const words = element.textContent?.length ?? 0;
  /** @param {Element} own */
  const twin = (own) =>
    [own.previousElementSibling, own.nextElementSibling].find(
      (other) => other?.localName === own.localName && other.classList[0] === own.classList[0],
    );
  const near = lineage(element).filter((own) => (own.textContent?.length ?? 0) < words + 200);
  const row = element.closest("li, tr, [role=row], [role=listitem], [draggable=true]") ?? near.find(twin) ?? element;
  return { row, twin: twin(row) };
}

/** The list under a heading, or else the box that the heading opens. @param {Element} element */
function listUnder(element) {
  const { bottom } = element.getBoundingClientRect();
  const column = lineage(element).find((outer) => outer.getBoundingClientRect().bottom > bottom + 20) ?? element;
  const below = [...column.children].filter((own) => own.getBoundingClientRect().top >= bottom - 1);
  const [list] = below.filter((own) => own.getBoundingClientRect().height > 0);
  return list && !list.matches("button, a, input, form, [draggable=true]") ? list : column;
}

/**
 * Whatever lies on that point is no obstacle, since the dragged thing often does.
 * @param {number} number
 * @param {{drop: "onto" | "before" | "after" | "inside"}} purpose
 * @returns {import("./aim.js").Aim}
 */
export function aimDrop(number, { drop }) {
  const node = nodeOf(number);
  const { x, y } = centreOf(node);
  if (x < 0 || y < 0 || x > innerWidth || y > innerHeight) bringIntoView(node, 0);
  const { row, twin } = drop === "inside" ? { row: listUnder(elementAt(node)), twin: null } : rowOf(elementAt(node));
  const box = row.getBoundingClientRect();
  const share = drop === "before" ? INSET : 1 - INSET;
  const runsAcross = twin && Math.abs(twin.getBoundingClientRect().top - box.top) < box.height / 2;
  const edge = runsAcross
    ? { x: box.x + box.width * share, y: box.y + box.height / 2 }
    : { x: box.x + box.width / 2, y: Math.min(box.y + box.height * share, innerHeight - 2) };
  const [point] = drop === "onto" ? pointsOn(node) : [edge];
  return point ? { ready: { point, restless: false } } : "hidden";
}

/** What the document shows, and where in it the element lies. @param {number} number */
export function arrangement(number) {
  const { x, y } = elementOf(number).getBoundingClientRect();
  const outer = lineage(elementOf(number));
  const scrolled = outer.reduce((sum, own) => sum + own.scrollTop + own.scrollLeft, 0);
  const values = [...document.querySelectorAll("input")].map((field) => field.value);
  return [Math.round(x + y + scrolled), outer.length, document.title, document.body.innerText, ...values].join();
}
