// The forms, and the odds or the table that they ask for.

import { about, inView } from "./bench.js";
import { watched } from "./busy.js";
import { each, refill, the } from "./dom.js";
import { failed, lane } from "./engine.js";
import { filled, latest } from "./form.js";
import { keep, kept } from "./session.js";
import { adopt } from "./tips.js";

const ask = lane();
const [work, forms, output, trouble] = ["#work", "#forms", "#output", "#trouble"].map((id) => the(id));

/** Whether the forms on the page may no longer fit the rules, the move or the view. */
let misshapen = true;

/** @param {number} at */
export const formOf = (at) => /** @type {HTMLFormElement | null} */ (forms.querySelector(`form[data-side="${at}"]`));

/** Brings the answer up to date with the bench. */
export const refresh = latest(async (signal) => {
  const { bench } = kept;
  work.ariaBusy = "true";
  const reply = await watched(async (watching) => {
    if (misshapen) {
      const shaped = await ask(about(bench, "forms"), watching);
      if (failed(shaped)) return shaped;
      adoptForms(shaped);
    }
    return ask(about(bench, "answer"), watching);
  }, signal);
  const answered = reply && !failed(reply);
  if (answered) {
    adopt(reply);
    refill(bench.view === "roll" ? the("#preview") : output, reply);
  }
  work.classList.toggle("stale", !answered);
  work.classList.toggle("stopped", !reply);
  trouble.replaceChildren(...(reply && !answered ? [reply] : []));
  work.ariaBusy = "false";
});

/** Makes the forms again, and then the answer. */
export function reshape() {
  misshapen = true;
  return refresh();
}

/** Clears what was said of other rules or in another view. */
export function forget() {
  [forms, output, trouble].forEach((region) => region.replaceChildren());
}

/**
 * Takes what a side's form holds into the bench.
 * @param {number} at
 */
export function read(at) {
  const form = formOf(at);
  if (!form) return;
  kept.bench.sides[at].forms[kept.bench.view] = filled(form);
  for (const button of each("[data-sweep]", form)) {
    button.ariaPressed = String(isSweep(fieldOf(button).value));
  }
}

/** @param {string} typed */
export const isSweep = (typed) => /\.\.|,/.test(typed);

/**
 * @param {HTMLElement} button
 * @returns {HTMLInputElement}
 */
export const fieldOf = (button) => the(`[name="${CSS.escape(button.dataset.sweep ?? "")}"]`, button.closest("form") ?? button);

/** @param {HTMLElement} shaped */
function adoptForms(shaped) {
  const places = inView(kept.bench);
  each("form", shaped).forEach((form, nth) => (form.dataset.side = String(places[nth])));
  each("[data-sweep]", shaped).forEach((button) => fieldOf(button).closest(".field")?.append(button));
  const unfolded = each("details", forms).map((details) => details.hasAttribute("open"));
  each("details", shaped).forEach((details, nth) => unfolded[nth] && details.setAttribute("open", ""));
  refill(forms, shaped);
  places.forEach(read);
  misshapen = false;
  keep();
}
