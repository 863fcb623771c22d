// The bench that this tab has open, kept in storage and in the address as it changes.

import { welcome } from "./bench.js";
import { say } from "./dom.js";
import * as drafts from "./drafts.js";
import { pack, unpack } from "./link.js";

/** Milliseconds of quiet before the address is rewritten, which browsers allow only so often. */
const QUIET = 350;
/** Marks an address as written by this tab, and so not a link that somebody opened. */
const OURS = "howwell";

/** @type {drafts.Kept} */
export let kept = drafts.fresh(welcome());

let writing = 0;

/** The side that is edited, tabled and rolled. */
export const active = () => kept.bench.sides[kept.bench.active];

/** Takes up the link in the address, or else the work that was last open. */
export async function resume() {
  const own = history.state === OURS ? drafts.ofThisTab() : undefined;
  kept = own ?? drafts.ofThisTab() ?? drafts.latest() ?? kept;
  if (!own) await followLink();
}

/** Opens the link in the address, if there is one, beside every draft and in place of none. */
export async function followLink() {
  clearTimeout(writing);
  if (location.hash.length < 2) return;
  try {
    kept = drafts.fresh(await unpack(location.hash.slice(1)));
  } catch (error) {
    say(/** @type {Error} */ (error).message);
  }
}

/** @param {drafts.Kept} other */
export function switchTo(other) {
  kept = other;
}

/** Records a change. */
export function keep() {
  if (!drafts.save(kept)) say("This browser would not save your draft. Use Save or Share to keep it.");
  clearTimeout(writing);
  const timer = (writing = window.setTimeout(async () => {
    const address = await link();
    if (timer === writing) history.replaceState(OURS, "", address);
  }, QUIET));
}

/**
 * Deletes a draft. If it is the one on the bench, it stays there, but is no draft until it is edited again.
 * @param {string} id
 */
export function discard(id) {
  drafts.forget(id);
  if (id === kept.id) kept.bench.sides.forEach((side) => delete side.edited);
  keep();
}

/** An address that holds the whole bench. */
export const link = async () => new URL(`#${await pack(kept.bench)}`, location.href).href;
