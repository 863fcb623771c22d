// Asks the engine for a part of the page: over HTTP under `howwell serve`, or else in a worker.

import { make, parse } from "./dom.js";

/**
 * The crate's `Ask`.
 * @typedef {object} Ask
 * @property {string} part
 * @property {import("./bench.js").View} [view]
 * @property {{book?: string, source?: string, fields?: import("./bench.js").Fields}[]} [sides]
 * @property {import("./bench.js").Fields} [options]
 */

/**
 * @typedef {object} Watching
 * @property {AbortSignal} [signal] Stops the work.
 * @property {(share: number) => void} [progress] Hears how much is done, where that is known.
 */

/** @typedef {(json: string, watching: Watching) => Promise<string>} Transport */

/** Milliseconds that unwanted work gets to finish in, since a new worker has to load its rules again. */
const GRACE = 60;

const { endpoint } = document.body.dataset;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Something that answers one question at a time, so that two lanes never wait for each other. */
export function lane() {
  const send = endpoint ? overHttp(endpoint) : inWorker();
  /**
   * Gives the part, or else a `.problem`. It throws only when it is stopped.
   * @param {Ask} ask
   * @param {Watching} watching
   * @returns {Promise<HTMLElement>}
   */
  return async (ask, watching = {}) => {
    const reply = await send(JSON.stringify(ask), watching).then(
      (html) => /** @type {HTMLElement} */ (parse(html).firstElementChild),
      (error) => problem(error instanceof Error ? error.message : String(error)),
    );
    watching.signal?.throwIfAborted();
    return reply;
  };
}

/** @param {string} message */
const problem = (message) => make("div", "problem", make("p", "", message));

/** @param {HTMLElement} reply */
export const failed = (reply) => reply.classList.contains("problem");

/**
 * The text that a reply carries: a file, or rule text.
 * @param {HTMLElement} reply
 */
export const textOf = (reply) => reply.getAttribute("value") ?? "";

/**
 * @param {string} address
 * @returns {Transport}
 */
function overHttp(address) {
  return async (body, { signal }) => {
    const response = await fetch(address, { method: "POST", body, signal }).catch(() => {
      throw new Error("The server cannot be reached. Your work is still here.");
    });
    if (response.ok) return response.text();
    const { message, hint } = (await response.json()).error;
    throw new Error(hint ? `${message}: ${hint}` : message);
  };
}

/**
 * A page can interrupt a worker only by ending it, so the next question then starts another.
 * @returns {Transport}
 */
function inWorker() {
  /** @type {Worker | undefined} */
  let idle;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();

  /** @type {Transport} */
  async function run(json, { signal, progress }) {
    compiled ??= fetch(new URL("bindings_bg.wasm", import.meta.url)).then(async (response) =>
      WebAssembly.compile(await response.arrayBuffer()),
    );
    const module = await compiled.catch(() => {
      compiled = undefined;
      throw new Error("The engine could not be loaded. Check the connection, and try again.");
    });
    signal?.throwIfAborted();
    const worker = idle ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    idle = undefined;
    return new Promise((resolve, reject) => {
      const end = () => {
        if (idle === worker || worker.onmessage !== hear) return;
        worker.terminate();
        reject(new Error("The engine stopped, most likely for want of memory. Ask for less."));
      };
      /** @param {MessageEvent<string | number>} message */
      const hear = ({ data }) => {
        if (typeof data === "number") return progress?.(data);
        idle = worker;
        resolve(data);
      };
      worker.onmessage = hear;
      worker.onerror = (event) => (event.preventDefault(), end());
      signal?.addEventListener("abort", () => setTimeout(end, GRACE));
      worker.postMessage({ module, json });
    });
  }

  return (json, watching) => {
    const answer = queue.then(() => run(json, watching));
    queue = answer.catch(() => {});
    return answer;
  };
}
