// Programs that use the installed package: the bots, the manual's examples, and TypeScript.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { QUESTIONS, answerAll } from "../cases.js";
import { BINARY, REPOSITORY, folder, howwell } from "../install.js";

const read = (path) => readFileSync(join(REPOSITORY, path), "utf8");

/** Saves a file beside the installed package, and runs a command on it that must succeed. */
function run([program, ...words], name, text, input) {
  writeFileSync(join(folder, name), text);
  const env = { ...process.env, PATH: dirname(BINARY) + delimiter + process.env.PATH };
  const ran = spawnSync(program, [...words, name], { cwd: folder, input, env, encoding: "utf8" });
  assert.equal(ran.status, 0, `${ran.error ?? ""}${ran.stdout}${ran.stderr}`);
  return ran;
}

for (const [bot, program] of Object.entries({ "bot.mjs": process.execPath, "bot.py": "python3" })) {
  test(`${bot} answers commands, and whispers a hidden roll`, () => {
    const messages = "hello\n!\n!foresight scor=17\n!icore level=5 --dice 15\n!foresight sc=40 --dice 90 --stake time --hidden\n";
    const { stdout, stderr } = run([program], bot, read(`examples/bots/${bot}`), messages);
    assert.match(stdout, /did you mean `score`[^]*Full/);
    assert.doesNotMatch(stdout, /hello|QR10/);
    assert.match(stderr, /QR10/);
  });
}

test("the manual's examples print what their comments say", () => {
  for (const page of ["docs/javascript.md", "crates/howwell-js/package/README.md"]) {
    const blocks = [...read(page).matchAll(/^```js\n([^]*?)^```/gm)].map((match) => match[1]);
    assert.notEqual(blocks.length, 0);
    for (const block of blocks) {
      const said = [...block.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map((match) => `${match[1]}\n`);
      assert.equal(run([process.execPath], "example.mjs", block).stdout, said.join(""));
    }
  }
});

test("the types fit real requests and answers, and catch slips", () => {
  const answers = answerAll(howwell, QUESTIONS);
  const typed = QUESTIONS.flatMap((request, at) => {
    const { error } = answers[at];
    return [`${JSON.stringify(request)} satisfies Request`, `${JSON.stringify(error ?? answers[at])} satisfies ${error ? "Fault" : "Answer"}`];
  });
  const program = `
    import { HowwellError, odds, roll, type Answer, type Fault, type Request } from "howwell";
    ${typed.map((line) => `(${line});`).join("\n")}
    roll({ move: "3d6" }).dice[0].face satisfies number;
    odds({ move: "3d6" }).results.total.rows[0].p satisfies number;
    (error: unknown) => error instanceof HowwellError && (error.needs?.sides satisfies number | undefined);
    // @ts-expect-error: a misspelt field
    roll({ mvoe: "3d6" });
    // @ts-expect-error: the players' answer has no place for the truth
    roll({ move: "3d6", hidden: true, audience: "players" }).results;`;
  const tsc = join(REPOSITORY, "node_modules/.bin/tsc");
  run([tsc, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"], "typed.mts", program);
});
