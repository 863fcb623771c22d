import assert from "node:assert/strict";
import { test } from "node:test";
import { DEEP, QUESTIONS, RULE_CASES, answerAll, assertAllHold, assertAsBinary, batch } from "../cases.js";
import { howwell, packedBytes } from "../install.js";

const { answer, chat, list, load, odds, parse, prepare, roll, rollWith } = howwell;
const SC_68 = { move: "foresight", inputs: { sc: 68 } };
const HEAVY = { source: "move check { var x = 0 \n var y = 0 \n repeat 9999 { x += d100 \n y += d100 } \n x * y }" };

test("the package is under 1 MB compressed", () => {
  assert.ok(packedBytes < 1e6, `${packedBytes} bytes`);
});

test("every rule case holds", () => assertAllHold(answerAll(howwell, RULE_CASES)));

test("it answers as the binary does", () => assertAsBinary(answerAll(howwell, QUESTIONS), QUESTIONS));

test("deep input gets the usual answer or error", () => assertAsBinary(answerAll(howwell, DEEP), DEEP));

test("every verb has a function and a case", () => {
  const { message } = chat({ verb: "none" }).error;
  const verbs = [...message.split("expected")[1].matchAll(/`(\w+)`/g)].map((match) => match[1]);
  assert.deepEqual(new Set(verbs), new Set([...QUESTIONS, ...RULE_CASES].map(({ verb }) => verb)));
});

test("a roll that is recalled is the one that the binary gives for its seed", () => {
  const moves = [SC_68, { ...SC_68, stake: "time", hidden: true }, { move: "3d4kh2" }, { move: "d4!" }, { move: "2dF" }];
  const requests = moves.flatMap((request) => Array(300).fill(request));
  const rolled = requests.map((request, at) => roll(at % 2 ? request : { ...request, seed: at }));
  assert.deepEqual(rolled, batch(requests.map((request, at) => ({ ...request, seed: rolled[at].seed }))));
  assert.equal(new Set(rolled.filter((_, at) => at % 2).map(({ seed }) => seed)).size, requests.length / 2);
});

test("requests that look alike are not mistaken for each other", () => {
  const inputs = [{ sc: 68 }, { sc: "68" }, { sc: [68] }, { sc: { 0: 68 } }, { sc: 60 }, { score: 68 }, { sc: 68, vs: {} }];
  const requests = inputs.flatMap((inputs) => [{ seed: 1 }, { dice: [17] }, { dice: [17], seed: 1 }, { seed: 1.5 }]
    .map((dice) => ({ verb: "roll", move: "foresight", inputs, ...dice })));
  const twice = [...requests, ...requests];
  assertAsBinary(answerAll(howwell, twice), twice);
});

test("a null seed or null dice are none, and so each roll is fresh", () => {
  for (const unset of [{ seed: null }, { dice: null }]) {
    const seeds = Array.from({ length: 20 }, () => roll({ move: "d2", ...unset }).seed);
    assert.equal(new Set(seeds).size, 20);
  }
});

test("nothing done to one answer reaches another", () => {
  const request = { ...SC_68, seed: "again" };
  const expected = structuredClone(roll(request));
  const first = roll(request);
  first.move = "changed";
  assert.throws(() => (first.results.grade = "changed"), TypeError);
  assert.deepEqual(roll(request), expected);
});

test("the host supplies each die in turn", async () => {
  const [faces, asked] = [[6, 6, 2, 3], []];
  const { results } = await rollWith({ move: "d6! + d4" }, async (sides) => faces[asked.push(sides) - 1]);
  assert.deepEqual([asked, results.total], [[6, 6, 6, 4], 17]);
  await assert.rejects(rollWith({ move: "d6" }, () => 7), { kind: "input" });
  assert.throws(() => roll({ ...SC_68, dice: [] }), { kind: "dice", needs: { sides: 100 } });
});

test("a prepared check grades its own faces, and a seed replays the run", () => {
  for (const request of [SC_68, { move: "30d6" }]) {
    const run = (seed) => Array.from({ length: 300 }, prepare({ ...request, seed }).roll);
    for (const { faces, results } of run(undefined)) {
      const expected = roll({ ...request, dice: faces }).results;
      assert.deepEqual([results.grade, results.total], [expected.grade, expected.total]);
    }
    assert.deepEqual(run(5), run(5));
    assert.notDeepEqual(run(undefined), run(undefined));
  }
  assert.throws(() => prepare({ ...SC_68, hidden: true }), { kind: "input" });
});

test("a loaded rulebook can be named, built on and replaced", () => {
  assert.equal(load("Lucky", "move check = d1 + 1").moves.length, 1);
  load("luckier", 'use "lucky.rules" \n move twice = 2 * check().total');
  const totals = () => ["LUCKY", "luckier.twice"].map((move) => roll({ move }).results.total);
  assert.deepEqual(totals(), [2, 4]);
  load("lucky", "move check = d1 + 2");
  assert.deepEqual(totals(), [3, 6]);
  assert.throws(() => load("lucky", "move check = d1 +"), { kind: "rules", line: 1 });
  assert.equal(answer({ move: "lucky" }).results.total, 3);
  assert.ok(list().rulebooks.some(({ name }) => name === "lucky"));
  assert.throws(() => load("ForeSight", "move check = d6"), { kind: "input" });
});

test("a path is never read", () => {
  for (const request of [{ move: "examples/duel.rules" }, { source: 'use "examples/duel.rules"' }]) {
    assert.throws(() => odds(request), /files are not read here/);
  }
});

test("what is no request is refused", () => {
  const cycle = { move: "d6" };
  cycle.inputs = cycle;
  const slips = [undefined, null, "3d6", [], cycle, { mvoe: "d6" }, { verb: "odds", move: "d6" }, { move: 6 }];
  slips.push({ move: "foresight", inputs: { score: 17, mod: NaN } });
  for (const slip of slips) assert.throws(() => roll(slip), { name: "HowwellError", kind: "input" });
  assert.throws(() => roll({ source: " ".repeat(3e6) }), { kind: "limit" });
  assert.equal(roll({ move: "d6", seed: 2n ** 64n }).seed, "18446744073709551616");
});

test("heavy work stops at its limits, which the caller sets", () => {
  assert.throws(() => odds(HEAVY, { seconds: 0.05 }), { kind: "limit", message: /0\.05 s/ });
  assert.throws(() => odds(HEAVY, { bytes: 2 ** 20 }), { kind: "limit", message: /1 MB/ });
  assert.equal(odds({ move: "2d6", exact: true }).results.total.rows[5].exact, "1/6");
});

test("the engine is replaced if the host's stack runs out beneath it", () => {
  load("kept", "move check = d1 + 4");
  const check = prepare({ move: "kept" });
  const request = { move: `${"abs(".repeat(190)}d1${")".repeat(190)}` };
  let halted;
  (function descend() {
    try {
      descend();
    } catch (error) {
      if (error.kind === "limit") return (halted = error);
      answer(request);
    }
  })();
  assert.match(halted.message, /too little stack/);
  assert.deepEqual([answer({ move: "kept" }).results.total, check.roll().results.total], [5, 5]);
});

test("a chat message fits, and keeps a hidden roll for the GM", () => {
  const { text, gmText, answer } = chat("foresight sc=40 --dice 90 --stake time --hidden");
  assert.equal(answer.results.grade, "QR10");
  assert.match(gmText, /QR10/);
  assert.doesNotMatch(text, /QR10|90/);
  assert.ok(chat("odds 100d20").text.length < 2000);
  assert.match(chat("foresight scor=17").text, /did you mean `score`/);
  assert.deepEqual(parse("icore level=5"), { verb: "roll", move: "icore", inputs: { level: "5" } });
});
