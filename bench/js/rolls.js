// CPU time for one roll, once warm. The ways take turns, so that a busy machine slows them alike.

import { chat, prepare, roll } from "howwell";
import { cpuSeconds } from "./cpu.js";

const PEER = "@dice-roller/rpg-dice-roller";
const { DiceRoll } = await import(PEER);

const check = prepare({ move: "foresight", inputs: { score: 17, ef: 4 } });
let unique = 0;

/** @type {Record<string, (turn: number) => unknown>} */
const WAYS = {
  "rpg-dice-roller: parse and roll 1d100": () => new DiceRoll("1d100").total,
  "prepared check": () => check.roll().results.grade,
  "roll, one request": () => roll({ move: "foresight", inputs: { score: 17, ef: 4 } }).results.grade,
  "roll, 20 requests in turn": (turn) => roll({ move: "foresight", inputs: { score: 1 + (turn % 20) } }).results.grade,
  "roll, with a seed": (seed) => roll({ move: "foresight", inputs: { sc: 68 }, seed }).results.grade,
  "roll, with real dice": (turn) => roll({ move: "foresight", inputs: { sc: 68 }, dice: [1 + (turn % 100)] }).results.grade,
  "roll, never the same request": () => roll({ move: "foresight", inputs: { sc: unique++ } }).results.grade,
  "roll, opposed": () => roll({ move: "foresight.oppose", inputs: { sc: 68, vs: { sc: 50 } } }).results.winner,
  "chat, from a line to a message": () => chat("foresight score=17 ef=4").text,
  "rpg-dice-roller: parse and roll 4d6kh3": () => new DiceRoll("4d6kh3").total,
  "roll, 4d6kh3": () => roll({ move: "4d6kh3" }).results.total,
};

/** @param {(turn: number) => unknown} way */
function secondsEach(way) {
  const BATCH = 5000;
  for (let turn = 0; turn < 4 * BATCH; turn++) way(turn);
  let [seconds, turn] = [0, 0];
  while (seconds < 0.3) {
    seconds += cpuSeconds(() => {
      for (const end = turn + BATCH; turn < end; turn++) way(turn);
    });
  }
  return seconds / turn;
}

const rounds = Array.from({ length: 3 }, () => Object.values(WAYS).map(secondsEach));
const best = rounds[0].map((_, way) => Math.min(...rounds.map((round) => round[way])));
const figures = best.map((seconds) => ({
  µs: Number((seconds * 1e6).toPrecision(3)),
  "speed against the first": Number((best[0] / seconds).toPrecision(3)),
}));
console.table(Object.fromEntries(Object.keys(WAYS).map((name, way) => [name, figures[way]])));
