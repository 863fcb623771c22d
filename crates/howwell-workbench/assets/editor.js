// The rule text: a plain text area, lying on a coloured copy of itself that has the numbers and marks.

import { each, make, the } from "./dom.js";
import { highlighted } from "./highlight.js";

/** @typedef {{line: number, column: number, width: number}} Place */

/** Past this many lines the text is left plain, which keeps typing quick. */
const COLOURED = 4000;

/** @type {HTMLTextAreaElement} */
export const area = the("#source");
const [editor, copy] = [the("#editor"), the("#lines")];

/** @type {string[]} */
let drawn = [];

/**
 * Shows another text, from its top.
 * @param {string} text
 */
export function load(text) {
  area.value = text;
  mark([]);
  redraw();
  editor.scrollTo(0, 0);
}

/**
 * Types at the caret. No newer call leaves the change on the browser's undo stack.
 * @param {string} text
 */
export function type(text) {
  area.focus();
  document.execCommand("insertText", false, text);
}

/**
 * Underlines each place, in place of those underlined before.
 * @param {(Place & {kind: string})[]} marks
 */
export function mark(marks) {
  each("mark", copy).forEach((old) => old.remove());
  for (const { line, column, width, kind } of marks) {
    const underline = make("mark", kind);
    underline.style.setProperty("--column", String(column - 1));
    underline.style.setProperty("--width", String(Math.max(width, 1)));
    copy.children[line - 1]?.append(underline);
  }
}

/**
 * Selects a place, and brings it into view.
 * @param {Place} place
 */
export function goTo({ line, column, width }) {
  const lines = area.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  const after = (/** @type {number} */ count) => start + [...(lines[line - 1] ?? "")].slice(0, count).join("").length;
  area.focus({ preventScroll: true });
  area.setSelectionRange(after(column - 1), after(column - 1 + width));
  editor.scrollTo(0, (line / lines.length) * copy.offsetHeight - editor.clientHeight / 2);
}

/** Redraws only the lines that have changed. */
function redraw() {
  const lines = area.value.split("\n");
  const plain = lines.length > COLOURED;
  if (plain || editor.classList.contains("uncoloured")) {
    drawn = [];
    copy.replaceChildren(plain ? `${area.value}\n` : "");
  }
  if (editor.classList.toggle("uncoloured", plain)) return;
  const most = Math.min(lines.length, drawn.length);
  let [head, tail] = [0, 0];
  while (head < most && lines[head] === drawn[head]) head += 1;
  while (head + tail < most && lines.at(-1 - tail) === drawn.at(-1 - tail)) tail += 1;
  const rows = [...copy.children];
  rows.slice(head, drawn.length - tail).forEach((row) => row.remove());
  const changed = document.createDocumentFragment();
  changed.append(...lines.slice(head, lines.length - tail).map(highlighted));
  copy.insertBefore(changed, rows[drawn.length - tail] ?? null);
  drawn = lines;
}

area.addEventListener("input", redraw);

// The text area scrolls to the caret just before the copy grows to make room for it.
area.addEventListener("scroll", () => {
  editor.scrollBy(area.scrollLeft, area.scrollTop);
  area.scrollTo(0, 0);
});

area.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  const before = area.value.slice(0, area.selectionStart);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  type(`\n${/^[ \t]*/.exec(line)?.[0]}${/[{(]$/.test(line.trimEnd()) ? "  " : ""}`);
});
