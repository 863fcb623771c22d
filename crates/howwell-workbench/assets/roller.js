// Rolls for one person at a table, and keeps the last few results in view.

import { about } from "./bench.js";
import { watched } from "./busy.js";
import { each, onPress, randomId, say, the } from "./dom.js";
import { failed, lane } from "./engine.js";
import { missing } from "./form.js";
import { active, keep, kept } from "./session.js";
import * as work from "./work.js";

/** @typedef {import("./engine.js").Ask & {seed: string}} Question */

const KEPT = 30;

const ask = lane();
const log = the("#log");
/** @type {WeakMap<Element, Question>} */
const askedFor = new WeakMap();
/** The form as it was before a follow-up took it over. @type {import("./bench.js").Fields | undefined} */
let setAside;

/** Rolls what the form holds. */
export async function roll() {
  const form = work.formOf(kept.bench.active);
  if (!form) return;
  const wanting = missing(form);
  if (wanting) return wanting.focus();
  const card = await answer({ ...structuredClone(about(kept.bench, "roll")), options: {}, seed: randomId() });
  if (!card) return;
  each(":scope > .problem", log).forEach((old) => old.remove());
  log.prepend(card);
  log.children[KEPT]?.remove();
  card.scrollIntoView({ block: "nearest" });
  if (failed(card)) return;
  /** @type {HTMLInputElement} */ (the("[name=dice]", form)).value = "";
  work.read(kept.bench.active);
  keep();
}

/** Clears the results, whose follow-ups belong to other rules. */
export function forget() {
  log.replaceChildren();
  setAside = undefined;
}

/** @param {Question} question */
async function answer(question) {
  const card = await watched((watching) => ask(question, watching));
  if (card) askedFor.set(card, question);
  return card;
}

/** @param {(plain: import("./bench.js").Fields | undefined) => import("./bench.js").Fields} change */
function fill(change) {
  const { forms } = active();
  if (!forms.roll?.from) setAside = forms.roll;
  forms.roll = change(setAside ?? forms.roll);
  return work.reshape();
}

onPress("fill", async (changes) => {
  await fill((plain) => ({ ...plain, ...JSON.parse(changes), dice: "", fresh: "yes" }));
  the("#forms").scrollIntoView({ block: "nearest" });
});

onPress("again", async (_, button) => {
  const { dice, ...fields } = askedFor.get(button.closest("article") ?? button)?.sides?.[0].fields ?? {};
  await fill(() => fields);
  if (dice?.trim()) the("#forms [name=dice]").focus();
  else roll();
});

// The same seed gives the same dice, now read with the GM's decision.
onPress("call", async (call, button) => {
  const before = button.closest("article");
  const question = before && askedFor.get(before);
  if (!question) return;
  const decided = { ...structuredClone(question), options: { call } };
  const fields = decided.sides?.[0].fields ?? {};
  for (let card; (card = await answer(decided)); ) {
    if (!failed(card)) return before.replaceWith(card);
    if (!fields.dice?.trim()) return say(card.textContent ?? "");
    // The decision may roll more dice than were read.
    const dice = prompt(each("p", card).map((line) => line.textContent).join("\n"), `${fields.dice} `);
    if (!dice?.trim()) return;
    fields.dice = dice;
  }
});
