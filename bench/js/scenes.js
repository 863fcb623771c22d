// CPU time for the odds of each scene, in the package and in the binary's `batch`.

import { execFileSync, spawnSync } from "node:child_process";
import { odds, parse } from "howwell";
import { cpuSeconds } from "./cpu.js";

const BINARY = process.env.HOWWELL ?? "target/release/howwell";
const SCENES = [
  "relay steps=500",
  "duel scale=25",
  "skirmish size=2",
  "chase far=200",
  "tennis sets=110",
  "project goal=200 days=400",
];

/**
 * @param {import("howwell").Request} request
 * @param {number} times
 */
function nativeSeconds(request, times) {
  const script = 'TIMEFORMAT="%3U %3S"; time "$0" batch >/dev/null';
  const input = `${JSON.stringify(request)}\n`.repeat(times);
  const { stderr } = spawnSync("bash", ["-c", script, BINARY], { input, encoding: "utf8" });
  const [user, system] = stderr.split(" ").map(Number);
  return (user + system) / times;
}

/** @param {() => number} measure */
const bestOfThree = (measure) => Math.min(measure(), measure(), measure());
/** @param {number} figure */
const rounded = (figure) => Number(figure.toPrecision(3));

/** @type {Record<string, object>} */
const figures = {};
for (const line of SCENES.flatMap((scene) => [scene, `${scene} --exact`])) {
  const { move, ...rest } = parse(`odds ${line}`);
  const input = JSON.stringify({ verb: "show", move: `examples/${move}.rules`, whole: true });
  const { source } = JSON.parse(execFileSync(BINARY, ["batch"], { input, encoding: "utf8" }));
  const request = { ...rest, source };
  const first = cpuSeconds(() => odds(request));
  // The process is also charged for optimising the module, on other threads, for a while yet.
  for (const until = Date.now() + 1000; Date.now() < until; ) odds(request);
  const ours = bestOfThree(() => cpuSeconds(() => odds(request)));
  const native = bestOfThree(() => nativeSeconds(request, Math.ceil(0.2 / ours)));
  figures[line] = {
    "first, ms": rounded(first * 1000),
    "later, ms": rounded(ours * 1000),
    "native, ms": rounded(native * 1000),
    "later / native": rounded(ours / native),
  };
}
console.table(figures);
