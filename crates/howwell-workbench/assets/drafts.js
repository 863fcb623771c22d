// Keeps work in the browser. Each tab remembers its own bench, and a bench whose rule text was typed
// here is also a draft, which lasts until it is deleted.

import { checked } from "./bench.js";
import { randomId } from "./dom.js";

/**
 * @typedef {object} Kept
 * @property {string} id
 * @property {number} at When it was last saved, or 0 if it never was.
 * @property {string} title
 * @property {import("./bench.js").Bench} bench
 */

const DRAFT = "howwell.draft.";
const LATEST = "howwell.latest";

/**
 * A bench that takes the place of no draft.
 * @param {Kept["bench"]} bench
 * @returns {Kept}
 */
export const fresh = (bench) => ({ id: randomId(), at: 0, title: "", bench });

/** What this tab had before it was reloaded. */
export const ofThisTab = () => read(() => sessionStorage.getItem(LATEST));

/** What was last open in any tab. */
export const latest = () => read(() => localStorage.getItem(LATEST));

/** @param {string} id */
const draft = (id) => read(() => localStorage.getItem(DRAFT + id));

/** Every draft, newest first. */
export function all() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(DRAFT));
    return keys.flatMap((key) => draft(key.slice(DRAFT.length)) ?? []).sort((a, b) => b.at - a.at);
  } catch {
    return [];
  }
}

/**
 * Saves a bench. If another tab has saved the same draft meanwhile, this one becomes a new draft.
 * @param {Kept} kept
 * @returns {boolean} False if typed text could not be saved.
 */
export function save(kept) {
  let safe = !kept.bench.sides.some((side) => side.edited);
  try {
    const stored = draft(kept.id);
    if (!safe && JSON.stringify(stored) !== JSON.stringify(read(() => JSON.stringify(kept)))) {
      if (stored && stored.at !== kept.at) kept.id = randomId();
      const at = Math.max(Date.now(), kept.at + 1);
      localStorage.setItem(DRAFT + kept.id, JSON.stringify({ ...kept, at }));
      kept.at = at;
    }
    safe = true;
    for (const storage of [sessionStorage, localStorage]) storage.setItem(LATEST, JSON.stringify(kept));
  } catch {
    // The browser's storage is full or switched off.
  }
  return safe;
}

/** @param {string} id */
export function forget(id) {
  localStorage.removeItem(DRAFT + id);
}

/**
 * @param {() => string | null} stored
 * @returns {Kept | undefined}
 */
function read(stored) {
  try {
    const { id, at, title, bench } = JSON.parse(stored() ?? "");
    return { id, at, title, bench: checked(bench) };
  } catch {
    return undefined;
  }
}
