// Requests that the package must answer as the rules say, and as the binary does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { BINARY, REPOSITORY, howwell } from "./install.js";

export function batch(requests) {
  const input = requests.map((request) => JSON.stringify(request)).join("\n");
  const output = execFileSync(BINARY, ["batch"], { input, encoding: "utf8", maxBuffer: Infinity });
  return output.trimEnd().split("\n").map((line) => JSON.parse(line));
}

/** What `batch` would print. It runs in the browser too, so it uses nothing from this file. */
export function answerAll(howwell, requests) {
  return requests.map((request) => {
    try {
      return howwell[request.verb](request);
    } catch (error) {
      if (error instanceof howwell.HowwellError) return { error: error.toJSON() };
      throw error;
    }
  });
}

const builtIn = batch([{ verb: "list" }])[0].rulebooks.filter((rulebook) => rulebook.built_in);
const examples = readdirSync(join(REPOSITORY, "examples"), { recursive: true })
  .filter((name) => name.endsWith(".rules"))
  .map((name) => ({ verb: "show", move: join(REPOSITORY, "examples", name), whole: true }));

/** The `expect` lines of every rulebook and example. */
export const RULE_CASES = [
  ...builtIn.map(({ name }) => ({ verb: "test", move: name })),
  ...batch(examples).map(({ source }) => ({ verb: "test", source })),
];

export function assertAllHold(reports) {
  assert.deepEqual(reports.filter((report) => report.failures?.length !== 0), []);
  assert.ok(reports.reduce((sum, report) => sum + report.passed, 0) > 100);
}

const rolls = builtIn.flatMap((book) => book.moves.map((move) => howwell.parse(`${book.name}.${move.name} ${move.example}`)));
const sc68 = { move: "foresight", inputs: { sc: 68 } };

/** Every verb, every built-in move, and each kind of error. */
export const QUESTIONS = [
  ...rolls.flatMap((roll) => [7, "Ærø 🎲"].map((seed) => ({ ...roll, verb: "roll", seed }))),
  { verb: "roll", ...sc68, dice: [90], stake: "time", of: "10 min", hidden: true },
  { verb: "roll", ...sc68, seed: 1, stake: "time", hidden: true, audience: "players" },
  { verb: "roll", ...sc68, seed: 1, times: 1000 },
  { verb: "odds", move: "foresight.oppose", inputs: { sc: 68, vs: { sc: 50 } }, exact: true },
  { verb: "odds", move: "icore", inputs: { level: "-7..12" } },
  { verb: "odds", move: "20d20kh10", exact: true },
  { verb: "list", move: "icore" },
  { verb: "show", move: "icore" },
  { verb: "table", move: "icore" },
  { verb: "lint", move: "icore" },
  { verb: "compare", ...sc68, with: [{ move: "foresight-1986" }] },
  { verb: "convert", ...sc68, to: { move: "icore" } },
  { verb: "find", move: "foresight", inputs: { score: "1..30" }, want: "success >= 75%" },
  { verb: "roll", move: "foresight", inputs: { scor: 17 } },
  { verb: "roll", ...sc68, dice: [] },
  { verb: "roll", source: "move check {\n  d6 +\n}" },
  { verb: "roll", ...sc68, stake: "time", paid: "time" },
  { verb: "odds", move: "d6r6" },
];

/** Chances are right to 10 digits, and the order of their sums differs between platforms. */
export function assertAsBinary(answers, requests) {
  const assertAlike = (ours, theirs, path) => {
    if (typeof theirs === "number") {
      assert.ok(Math.abs(ours - theirs) <= 1e-10 * Math.abs(theirs), `${path}: ${ours} is not ${theirs}`);
    } else if (typeof theirs === "object" && theirs !== null) {
      assert.deepEqual(Object.keys(ours).sort(), Object.keys(theirs).sort(), path);
      for (const key of Object.keys(theirs)) assertAlike(ours[key], theirs[key], `${path}.${key}`);
    } else {
      assert.equal(ours, theirs, path);
    }
  };
  batch(requests).forEach((theirs, at) => assertAlike(answers[at], theirs, JSON.stringify(requests[at]).slice(0, 200)));
}

const nested = (open, depth) => `${open.repeat(depth)}d1${")".repeat(depth)}`;
const recursing = (depth) => `fn f(n) = if n == 0 then 1 else 0 + sum(1 of f(n - 1)) \n move check = f(${depth})`;
const loops = (depth) => `move check { var x = 0 \n ${"repeat 1 {\n".repeat(depth)} x += d2 ${"\n}".repeat(depth)} \n x }`;

/** Input at and past the engine's limits, each followed by a plain roll. */
export const DEEP = ["roll", "odds"].flatMap((verb) =>
  [
    ...[195, 199, 50_000].flatMap((depth) => [{ move: nested("(", depth) }, { move: nested("abs(", depth) }]),
    { move: `d6${" + 1".repeat(50_000)}` },
    ...[98, 199, 5000].map((depth) => ({ source: recursing(depth) })),
    ...[60, 95, 190, 5000].map((depth) => ({ source: loops(depth) })),
    { source: "fn f(n) = d6 + f(n + 1) \n move check = f(1)" },
    { source: "move check { var x = 1 \n repeat 20000 { x = [x] } \n x }" },
  ].flatMap((request) => [{ verb, ...request, ...(verb === "roll" && { seed: 1 }) }, { verb: "roll", ...sc68, dice: [23] }]),
);
