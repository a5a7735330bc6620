// The colours and the type face of an element.

/** A fainter colour is not seen. */
const LEAST_ALPHA = 10;
const SIDES = /** @type {const} */ (["Left", "Top", "Bottom"]);

/** @typedef {{colour?: number, bold?: true, italic?: true, underlined?: true}} Ink */

/** @type {Map<string, number | undefined>} */
const known = new Map();

/** Painting copes with every colour space, but a first canvas is slow to make. @param {string} colour */
function channelsOf(colour) {
  const plain = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(colour);
  if (plain) return [Number(plain[1]), Number(plain[2]), Number(plain[3]), Math.round(255 * Number(plain[4] ?? 1))];
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return [0, 0, 0, 0];
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  return [...pixel.getImageData(0, 0, 1, 1).data];
}

/** `0xRRGGBB`, unless it is see-through. @param {string} colour */
export function rgbOf(colour) {
  if (!known.has(colour)) {
    const [red, green, blue, alpha] = channelsOf(colour);
    // A faint black or white only shades what is behind it.
    const isShade = alpha < 128 && red === green && green === blue;
    known.set(colour, alpha < LEAST_ALPHA || isShade ? undefined : (red << 16) | (green << 8) | blue);
  }
  return known.get(colour);
}

/** @param {CSSStyleDeclaration} style @param {Ink} outer @returns {Ink} */
export function inkOf(style, outer) {
  return {
    colour: rgbOf(style.color),
    bold: Number(style.fontWeight) >= 600 || undefined,
    italic: style.fontStyle !== "normal" || undefined,
    underlined: outer.underlined || style.textDecorationLine.includes("underline") || undefined,
  };
}

/** Some libraries draw a field's border as an outline or a shadow. @param {CSSStyleDeclaration} style */
export function borderOf(style) {
  const side = style.borderStyle === "none" ? null : SIDES.find((own) => style[`border${own}Width`] !== "0px");
  if (side) return rgbOf(style[`border${side}Color`]);
  if (style.outlineStyle === "solid") return rgbOf(style.outlineColor);
  const ring = /([a-z]+\([^)]*\)) 0px 0px 0px [1-9]/.exec(style.boxShadow);
  return ring ? rgbOf(ring[1]) : undefined;
}
