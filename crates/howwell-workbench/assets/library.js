// The dialog in which rules are chosen: a draft, a rulebook, a scene, an example or a file.

import { each, make, onPress, say, the } from "./dom.js";
import * as drafts from "./drafts.js";
import { failed, lane } from "./engine.js";
import { discard } from "./session.js";

/** @typedef {{book?: string, source?: string, edited?: boolean}} Rules */

/**
 * @typedef {object} Chooser
 * @property {(rules: Rules) => void} rules
 * @property {(draft: drafts.Kept) => void} draft
 */

/** @type {HTMLDialogElement} */
const dialog = the("#library");
/** @type {HTMLInputElement[]} */
const [search, file] = [the("#search"), the("#file")];
const [shelves, listed] = [the("#shelves"), the("#drafts")];
const ask = lane();

/** @type {Chooser | undefined} */
let chooser;

/**
 * @param {"open" | "compare"} purpose
 * @param {Chooser} by
 */
export async function choose(purpose, by) {
  chooser = by;
  dialog.dataset.purpose = purpose;
  search.value = "";
  listDrafts();
  filter();
  dialog.showModal();
  if (!shelves.firstElementChild || failed(the("*", shelves))) shelves.replaceChildren(await ask({ part: "library" }));
}

/** @param {Rules} rules */
export function chosen(rules) {
  dialog.close();
  chooser?.rules(rules);
}

function listDrafts() {
  const entries = drafts.all().map((draft) => {
    const title = draft.title || "Untitled";
    const when = new Date(draft.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const [open, remove] = [make("button", "", make("strong", "", title), make("small", "", when)), make("button", "remove", "×")];
    remove.ariaLabel = `Delete the draft ${title}`;
    open.onclick = () => (dialog.close(), chooser?.draft(draft));
    remove.onclick = () => confirm(`Delete the draft “${title}” for good?`) && (discard(draft.id), listDrafts());
    return make("li", "", open, remove);
  });
  the("ul", listed).replaceChildren(...entries);
}

function filter() {
  const wanted = search.value.trim().toLowerCase();
  each("li", dialog).forEach((entry) => (entry.hidden = !entry.textContent?.toLowerCase().includes(wanted)));
}

search.addEventListener("input", filter);
onPress("rules", (rules) => chosen(JSON.parse(rules)));
onPress("browse", () => file.click());

file.addEventListener("change", async () => {
  const [picked] = file.files ?? [];
  const limit = Number(file.dataset.limit);
  if (picked?.size > limit) say(`Rule text may be at most ${limit >> 20} MB.`);
  // As a browser reads a page: UTF-8, unless a byte-order mark says otherwise.
  else if (picked) {
    const reader = new FileReader();
    reader.onload = () => chosen({ source: String(reader.result).replace(/\r\n?/g, "\n"), edited: true });
    reader.readAsText(picked);
  }
  file.value = "";
});
