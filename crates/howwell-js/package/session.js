// The one running engine: what crosses to it, what it throws, and its replacement if it ever halts.

import { Engine, __wbg_reset_state as restart } from "./engine.js";

/** @import { Fault, Limits } from "./index.js" */

const USUAL_LIMITS = { seconds: 60, bytes: 2 ** 30 };

export class HowwellError extends Error {
  /** @param {Fault} fault */
  constructor({ message, ...rest }) {
    super(message);
    Object.assign(this, rest);
  }

  get name() {
    return "HowwellError";
  }

  toJSON() {
    return { ...this, message: this.message };
  }
}

/**
 * The host's rule text by name, kept here so that a new engine can be given it.
 * @type {Map<string, string>}
 */
export const shelf = new Map();

/** @type {Engine | undefined} */
let running;
let hasStarted = false;

export function engine() {
  return (running ??= started());
}

function started() {
  if (hasStarted) restart();
  hasStarted = true;
  const fresh = new Engine(crypto.getRandomValues(new Uint8Array(32)));
  for (const [name, text] of shelf) fresh.shelve(name, text);
  return fresh;
}

/**
 * Runs `work` on the engine within the limits.
 * @template T
 * @param {(engine: Engine) => T} work
 * @param {Limits} [limits]
 * @returns {T}
 */
export function within(work, { seconds = USUAL_LIMITS.seconds, bytes = USUAL_LIMITS.bytes } = {}) {
  if (!(seconds > 0 && bytes > 0)) throw mistake("`seconds` and `bytes` are numbers above 0");
  try {
    engine().allow(seconds, bytes);
    return work(engine());
  } catch (thrown) {
    throw recovered(thrown);
  }
}

/**
 * The error to throw for what a call into the engine threw.
 * @param {unknown} thrown
 */
export function recovered(thrown) {
  if (typeof thrown === "string") return new HowwellError(JSON.parse(thrown));
  // The host's stack or memory ran out before the engine's own limits did, and left it half way.
  running = undefined;
  const message = "the host had too little stack or memory to finish";
  return Object.assign(new HowwellError({ kind: "limit", message }), { cause: thrown });
}

/** @param {string} message */
export function mistake(message) {
  return new HowwellError({ kind: "input", message });
}

/**
 * A request as JSON.
 * @param {object} request
 */
export function encode(request) {
  try {
    const json = JSON.stringify(request);
    if (!json.includes("null")) return json;
  } catch {
    // The slower way below either manages or says why not.
  }
  try {
    return JSON.stringify(request, spellOut);
  } catch (cause) {
    throw mistake(`the request cannot be written as JSON: ${/** @type {Error} */ (cause).message}`);
  }
}

/**
 * JSON has no big integers, and would pass NaN off as null. As text the engine reads or refuses them.
 * @param {string} _name
 * @param {unknown} value
 */
function spellOut(_name, value) {
  const isOutsideJson = typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
  return isOutsideJson ? String(value) : value;
}

/**
 * Makes all that a value holds read-only, so that it can be handed out more than once.
 * @param {any} value
 */
export function freezeParts(value) {
  for (const part of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof part === "object" && part !== null) Object.freeze(freezeParts(part));
  }
  return value;
}
