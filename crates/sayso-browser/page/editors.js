// Editable regions and code editors, each of which counts as one field.

/** These draw their text themselves, and take keys through a hidden `<textarea>`. */
const CODE_EDITORS = ["CodeMirror", "monaco-editor", "ace_editor"];
const CODE_LINES = ".CodeMirror-code .CodeMirror-line, .view-line, .ace_line, .cm-line";
const CODE_PLACEHOLDERS = ".cm-placeholder, [data-slate-placeholder]";

/** @param {Element} element */
export const isCodeEditor = (element) =>
  element.localName === "div" &&
  element.hasAttribute("class") &&
  CODE_EDITORS.some((name) => element.classList.contains(name));

/** @param {Element} element */
export function isEditor(element) {
  if (isCodeEditor(element)) return true;
  if (element.localName === "body") return /** @type {HTMLElement} */ (element).isContentEditable;
  if (!element.hasAttribute("contenteditable") || !(element instanceof HTMLElement)) return false;
  return element.isContentEditable && !element.parentElement?.isContentEditable;
}

/** Only the lines on screen exist, so a long text cannot be read back whole. @param {Element} element */
export const drawsOnlyVisibleLines = (element) => element.querySelector(CODE_LINES) !== null;

/** @param {Element} editor */
export function editorText(editor) {
  const lines = [...editor.querySelectorAll(CODE_LINES)];
  // Monaco reuses its line elements in any order.
  lines.sort((one, other) => one.getBoundingClientRect().top - other.getBoundingClientRect().top);
  const text = lines.length > 0 ? lines.map((line) => line.textContent).join("\n") : writtenText(editor);
  const placeholder = editor.querySelector(CODE_PLACEHOLDERS)?.textContent;
  return text === placeholder ? "" : text.replace(/[\u200b\ufeff]/g, "").replaceAll("\u00a0", " ");
}

/** One line for each block, where `innerText` would put blank lines between paragraphs. @param {Element} editor */
function writtenText(editor) {
  let text = "";
  const endLine = () => {
    if (text && !text.endsWith("\n")) text += "\n";
  };
  /** @param {Element} element */
  const read = (element) => {
    const style = getComputedStyle(element);
    if (style.display === "none" && element !== editor) return;
    const block = !style.display.startsWith("inline");
    if (block) endLine();
    for (const child of element.childNodes) {
      if (child instanceof HTMLBRElement) text += "\n";
      else if (child instanceof Element) read(child);
      else if (child instanceof Text && /^(pre|break)/.test(style.whiteSpace)) text += child.data;
      else if (child instanceof Text) {
        const run = child.data.replace(/[ \t\r\n]+/g, " ");
        text += !text || text.endsWith("\n") ? run.replace(/^ /, "") : run;
      }
    }
    if (block) endLine();
  };
  read(editor);
  return text.replace(/\n+$/, "");
}
