// Runs the engine off the page's thread. It posts the share of the work that is done, then the HTML.

import { Workbench, initSync } from "./bindings.js";

/** Milliseconds that one question may take, and between reports of progress. */
const [TIME, REPORTS] = [60_000, 100];

/** @type {Workbench | undefined} */
let workbench;

let [started, reported] = [0, 0];

/**
 * The engine calls this every millisecond or so, and stops if it is given a reason to.
 * @param {number | undefined} share
 */
function watchWork(share) {
  const now = performance.now();
  if (share !== undefined && now > reported + REPORTS) {
    reported = now;
    postMessage(share);
  }
  return now > started + TIME ? `this takes longer than the page's limit of ${TIME / 1000} seconds` : undefined;
}
Object.assign(globalThis, { watchWork });

/** @param {MessageEvent<{module: WebAssembly.Module, json: string}>} message */
onmessage = ({ data: { module, json } }) => {
  initSync({ module });
  workbench ??= new Workbench(crypto.getRandomValues(new Uint8Array(32)));
  started = reported = performance.now();
  postMessage(workbench.respond(json));
};
