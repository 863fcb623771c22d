// Rolls for one person at a table, and keeps the last few results in view.

import { watched } from "./busy.js";
import { each, onPress, the } from "./dom.js";
import { randomId } from "./drafts.js";
import { failed, lane } from "./engine.js";

const KEPT = 30;

const ask = lane();
const log = the("#log");
/** @type {WeakMap<Element, import("./engine.js").Ask & {seed: string}>} */
const askedFor = new WeakMap();

/**
 * @param {import("./engine.js").Ask} question
 * @returns {Promise<boolean>} Whether it was rolled.
 */
export async function roll(question) {
  const card = await answer({ ...structuredClone(question), seed: randomId() });
  if (!card) return false;
  each(":scope > .problem", log).forEach((old) => old.remove());
  log.prepend(card);
  log.children[KEPT]?.remove();
  card.scrollIntoView({ block: "nearest" });
  return !failed(card);
}

/**
 * The form as it was filled for the result that a button is on, without its real dice.
 * @param {HTMLElement} button
 */
export function formOf(button) {
  const { dice, ...fields } = askedFor.get(button.closest("article") ?? button)?.sides?.[0].fields ?? {};
  return { fields, byHand: Boolean(dice?.trim()) };
}

/** Clears the results, whose follow-ups belong to other rules. */
export function forget() {
  log.replaceChildren();
}

/** @param {import("./engine.js").Ask & {seed: string}} question */
async function answer(question) {
  const card = await watched((watching) => ask(question, watching));
  if (card) askedFor.set(card, question);
  return card;
}

// The same seed gives the same dice, now read with the GM's decision.
onPress("call", async (call, button) => {
  const before = button.closest("article");
  const question = before && askedFor.get(before);
  const card = question && (await answer({ ...question, options: { call } }));
  if (card) before.replaceWith(card);
});
