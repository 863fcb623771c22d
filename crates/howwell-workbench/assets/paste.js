// Cells copied from a spreadsheet become a table in the rule text, or a whole rulebook.

import { onPress, say, the } from "./dom.js";
import { area, type } from "./editor.js";
import { failed, lane, textOf } from "./engine.js";

/** @type {HTMLDialogElement} */
const dialog = the("#sheet");
/** @type {HTMLTextAreaElement} */
const cells = the("textarea", dialog);
const complaint = the("#sheet-problem");
const ask = lane();

/**
 * @param {object} page
 * @param {(source: string) => void} page.open Takes a new rulebook's text.
 * @param {() => void} page.showRules Brings the rule text into view, without which nothing can be typed in it.
 */
export function listen({ open, showRules }) {
  onPress("sheet", () => {
    complaint.replaceChildren();
    dialog.showModal();
  });

  onPress("cells-as", async (part) => {
    const reply = await ask({ part, options: { cells: cells.value } });
    if (failed(reply)) return complaint.replaceChildren(reply);
    document.querySelectorAll("dialog").forEach((it) => it.close());
    cells.value = "";
    if (part === "rulebook") return open(textOf(reply));
    showRules();
    area.setSelectionRange(area.value.length, area.value.length);
    type(`\ntable pasted\n${textOf(reply)}`);
  });

  area.addEventListener("paste", async (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!areCells(text)) return;
    event.preventDefault();
    const reply = await ask({ part: "rows", options: { cells: text } });
    if (failed(reply)) say(reply.textContent ?? "");
    const startsLine = /(^|\n)[ \t]*$/.test(area.value.slice(0, area.selectionStart));
    type(failed(reply) ? text : (startsLine ? "" : "\n") + textOf(reply));
  });
}

/**
 * A spreadsheet puts as many tabs in each row as in the next. Rule text uses them to indent.
 * @param {string} text
 */
function areCells(text) {
  const rows = text.split(/\r\n?|\n/).filter((row) => row !== "");
  const widths = new Set(rows.map((row) => row.split("\t").length));
  return rows.length > 1 && widths.size === 1 && /\S\t+\S/.test(text) && !/->|[{}|]/.test(text);
}
