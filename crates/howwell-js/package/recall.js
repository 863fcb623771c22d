// Remembers the engine's answers to small rolls, since asking costs many times more than rolling.
//
// A roll's answer depends only on its request and the faces that came up. So both are spelt out as a
// path through one tree, with the answer at its end. Every roll follows the faces of its own seed, and
// one that comes to no answer is put to the engine with that same seed.

import { engine, freezeParts } from "./session.js";

/** @import { Request, Roll } from "./index.js" */
/**
 * @typedef {object} Tree
 * @property {Map<unknown, Tree>} [branches]
 * @property {number} sides The die that chooses among the branches, or 0.
 * @property {Roll} [answer]
 */

/** A roll whose dice can fall in more ways than this would seldom be met again. */
const MOST_WAYS = 1296;
/** So would a request with more values than this. */
const MOST_VALUES = 40;
/** Roughly the bytes to hold before starting afresh, and those that one branch takes. */
const [ROOM, BRANCH] = [16e6, 250];
const [LIST, FIELDS, END] = [Symbol(), Symbol(), Symbol()];

let root = sapling();
let held = 0;
let valuesLeft = 0;

/**
 * The answer to a roll, from memory or else from `ask`.
 * @param {Request} request
 * @param {string | undefined} seed Stands for the request's own. There is none with real dice.
 * @param {(request: Request) => string} ask Gives the engine's answer as JSON.
 * @returns {Roll}
 */
export function recall(request, seed, ask) {
  if (held > ROOM) forget();
  valuesLeft = MOST_VALUES;
  const start = follow(root, request, seed === undefined ? undefined : "seed");
  const known = start && (seed === undefined ? start : rolled(start, seed))?.answer;
  if (known) return seed === undefined ? { ...known } : { ...known, seed };

  const json = ask(seed === undefined ? request : { ...request, seed });
  const answer = freezeParts(JSON.parse(json));
  // A tally, and a roll for the players' eyes, do not say which faces came up.
  if (start && answer.dice) keep(start, seed === undefined ? [] : answer.dice, answer, json.length);
  return { ...answer };
}

export function forget() {
  root = sapling();
  held = 0;
}

/**
 * Where the path that spells `value` ends, unless the value is too large or is not plain data.
 * @param {Tree} from
 * @param {any} value
 * @param {string} [except] A field to leave out.
 * @returns {Tree | undefined}
 */
function follow(from, value, except) {
  if (valuesLeft-- <= 0) return undefined;
  if (typeof value !== "object" || value === null) return branch(from, value);
  const isList = Array.isArray(value);
  if (!isList && Object.getPrototypeOf(value) !== Object.prototype) return undefined;
  /** @type {Tree | undefined} */
  let tree = branch(from, isList ? LIST : FIELDS);
  if (isList) {
    for (const item of value) tree &&= follow(tree, item);
  } else {
    for (const name in value) if (name !== except) tree &&= follow(branch(tree, name), value[name]);
  }
  return tree && branch(tree, END);
}

/**
 * Where the faces of `seed` lead, if they have been met.
 * @param {Tree} from
 * @param {string} seed
 */
function rolled(from, seed) {
  const dice = engine();
  dice.seed(seed);
  /** @type {Tree | undefined} */
  let tree = from;
  while (tree?.sides) tree = tree.branches?.get(dice.face(tree.sides));
  return tree;
}

/**
 * @param {Tree} tree
 * @param {Roll["dice"]} dice
 * @param {Roll} answer
 * @param {number} characters The length of the answer's JSON.
 */
function keep(tree, dice, answer, characters) {
  if (dice.length > MOST_VALUES || dice.reduce((ways, die) => ways * die.sides, 1) > MOST_WAYS) return;
  for (const { sides, face } of dice) {
    tree.sides = sides;
    tree = branch(tree, face);
  }
  tree.answer = answer;
  held += 2 * characters;
}

/**
 * The branch with this label, grown if it is new.
 * @param {Tree} tree
 * @param {unknown} label
 */
function branch(tree, label) {
  let next = tree.branches?.get(label);
  if (!next) {
    (tree.branches ??= new Map()).set(label, (next = sapling()));
    held += BRANCH + (typeof label === "string" ? label.length : 0);
  }
  return next;
}

/** @returns {Tree} */
function sapling() {
  return { branches: undefined, sides: 0, answer: undefined };
}
