// Shows that the engine is at work, and lets the user stop it.

import { the } from "./dom.js";

/** Milliseconds that work may take unannounced, and between ticks of the clock after that. */
const PATIENCE = 200;

const [banner, clock] = [the("#busy"), the("#elapsed")];
/** @type {HTMLProgressElement} */
const bar = the("progress", banner);

/** @type {AbortController | undefined} */
let shown;

/**
 * Does some work under the progress bar.
 * @template T
 * @param {(watching: import("./engine.js").Watching) => Promise<T>} work
 * @param {AbortSignal} [unwanted]
 * @returns {Promise<T | undefined>} Nothing if the user stopped it.
 */
export async function watched(work, unwanted) {
  const [stop, start] = [new AbortController(), performance.now()];
  let done = 0;
  const ticking = setInterval(() => {
    shown = stop;
    banner.hidden = false;
    clock.textContent = `${((performance.now() - start) / 1000).toFixed(1)} s`;
    if (done) bar.value = done;
    else bar.removeAttribute("value");
  }, PATIENCE);
  try {
    const signal = AbortSignal.any([stop.signal, unwanted ?? stop.signal]);
    return await work({ signal, progress: (share) => (done = share) });
  } catch (error) {
    if (!stop.signal.aborted || unwanted?.aborted) throw error;
    return undefined;
  } finally {
    clearInterval(ticking);
    if (shown === stop) banner.hidden = true;
  }
}

the("button", banner).addEventListener("click", () => shown?.abort());
