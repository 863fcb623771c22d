// The package's functions. They are described in index.d.ts.

import { explain, parse as parseLine } from "./engine.js";
import { forget, recall } from "./recall.js";
import { freshSeed } from "./seeds.js";
import { HowwellError, encode, engine, freezeParts, mistake, recovered, shelf, within } from "./session.js";

/** @import * as API from "./index.js" */

export { HowwellError };

/** @type {typeof API.answer} */
export const answer = (request, limits) => JSON.parse(ask(request, limits));

export const odds = asking("odds");
export const table = asking("table");
export const compare = asking("compare");
export const convert = asking("convert");
export const find = asking("find");
export const list = asking("list");
export const show = asking("show");
export const test = asking("test");
export const lint = asking("lint");

/**
 * @param {API.Verb} verb
 * @returns {(request?: API.Request, limits?: API.Limits) => any}
 */
function asking(verb) {
  return (request = {}, limits) => answer({ ...checked(request, verb), verb }, limits);
}

/**
 * @param {API.Request} request
 * @param {API.Limits} [limits]
 */
function ask(request, limits) {
  const json = encode(checked(request));
  return within((engine) => engine.answer(json), limits);
}

/**
 * Refuses what is no request, or is one for another verb.
 * @param {API.Request} request
 * @param {API.Verb} [verb]
 */
function checked(request, verb) {
  if (typeof request !== "object" || request === null || Array.isArray(request)) {
    throw mistake('a request is an object such as { move: "3d6" }; `parse` makes one from a command');
  }
  if (verb && (request.verb ?? verb) !== verb) {
    throw mistake(`\`${verb}\` was given a request with another verb; \`answer\` takes any`);
  }
  return request;
}

/**
 * @param {API.Request} request
 * @param {API.Limits} [limits]
 * @returns {any}
 */
export function roll(request, limits) {
  return recall(request, seedOf(checked(request, "roll")), (seeded) => ask(seeded, limits));
}

/**
 * The seed that a roll's dice come from. There is none if it has real dice, or a seed that the engine must judge.
 * @param {API.Request} request
 */
function seedOf({ dice, seed }) {
  if (dice !== undefined && dice !== null) return undefined;
  if (seed === undefined || seed === null) return freshSeed();
  return typeof seed === "string" || Number.isSafeInteger(seed) ? String(seed) : undefined;
}

/** @type {(request: API.Request, die: API.Roller, limits?: API.Limits) => Promise<any>} */
export const rollWith = async (request, die, limits) => {
  const dice = [...(checked(request, "roll").dice ?? [])];
  for (;;) {
    try {
      return roll({ ...request, dice }, limits);
    } catch (error) {
      const { needs } = /** @type {API.HowwellError} */ (error);
      if (!needs) throw error;
      dice.push(await die(needs.sides));
    }
  }
};

/** @type {typeof API.prepare} */
export const prepare = (request, limits) => {
  const json = encode(checked(request, "roll"));
  const start = () => ({
    check: within((engine) => engine.prepare(json, freshSeed() + freshSeed()), limits),
    owner: engine(),
    outcomes: /** @type {API.Outcome[]} */ ([]),
  });
  let prepared = start();
  return {
    roll() {
      if (prepared.owner !== engine()) prepared = start();
      const { check, outcomes } = prepared;
      try {
        const number = check.roll();
        if (number > 0 && number <= outcomes.length) return outcomes[number - 1];
        const outcome = Object.freeze(freezeParts(JSON.parse(check.unseen())));
        if (number > 0) outcomes[number - 1] = outcome;
        return outcome;
      } catch (thrown) {
        throw recovered(thrown);
      }
    },
  };
};

/** @type {typeof API.load} */
export const load = (name, text, limits) => {
  if (typeof name !== "string" || typeof text !== "string") {
    throw mistake("`load` takes a name and rule text, both strings");
  }
  const key = name.toLowerCase();
  within((engine) => engine.shelve(name, text));
  try {
    const [rulebook] = list({ move: name }, limits).rulebooks;
    shelf.set(key, text);
    forget();
    return rulebook;
  } catch (error) {
    engine().shelve(name, shelf.get(key));
    throw error;
  }
};

/** @type {typeof API.parse} */
export const parse = (line) => {
  if (typeof line !== "string") throw mistake('a command is a string such as "3d6 + 1"');
  return JSON.parse(within(() => parseLine(line)));
};

/** @type {typeof API.chat} */
export const chat = (question, limits) => {
  try {
    const json = encode(typeof question === "string" ? parse(question) : checked(question));
    return JSON.parse(within((engine) => engine.chat(json), limits));
  } catch (error) {
    if (!(error instanceof HowwellError)) throw error;
    const text = within(() => explain(JSON.stringify(error)));
    return { text, gmText: text, error };
  }
};
