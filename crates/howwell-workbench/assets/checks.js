// What is wrong with the rule text: its error, or else its failed `expect` lines and lint findings.

import { each, onPress, the } from "./dom.js";
import { goTo, mark } from "./editor.js";
import { failed, lane } from "./engine.js";
import { latest } from "./form.js";

/** Milliseconds after the last key before each check, so that a half-typed word is not scolded. */
const [TEST_AFTER, LINT_AFTER] = [150, 250];

const ask = lane();
const [panel, tested, linted] = [the("#checks"), the("#tested"), the("#linted")];

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Checks a side's text, in place of any that is still being checked. */
export const check = latest(async (signal, /** @type {import("./bench.js").Side} */ { book, source }) => {
  const sides = [{ book, source }];
  panel.ariaBusy = "true";
  await pause(TEST_AFTER);
  const tests = await ask({ part: "tests", sides }, { signal });
  show(tested, tests);
  const broken = failed(tests) || tests.matches(".broken");
  linted.hidden = broken;
  if (!broken) {
    await pause(LINT_AFTER);
    show(linted, await ask({ part: "lint", sides }, { signal }));
  } else {
    show(linted);
  }
  panel.ariaBusy = "false";
});

/** Clears what was said of another text. */
export function forget() {
  [tested, linted].forEach((region) => show(region));
}

/**
 * @param {HTMLElement} region
 * @param {HTMLElement[]} reply
 */
function show(region, ...reply) {
  region.replaceChildren(...reply);
  mark(each("[data-place]", panel).map(({ dataset }) => JSON.parse(dataset.place ?? "")));
}

onPress("place", (place) => goTo(JSON.parse(place)));
