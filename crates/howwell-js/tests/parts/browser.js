import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { launch } from "../../../../tests/browser/harness.js";
import { DEEP, QUESTIONS, RULE_CASES, answerAll, assertAllHold, assertAsBinary } from "../cases.js";
import { folder } from "../install.js";

const TYPES = { ".js": "text/javascript", ".wasm": "application/wasm" };
const PAGE = `<!doctype html>
<script type="importmap">{ "imports": { "howwell": "/browser.js" } }</script>`;

function serveInstalledPackage() {
  const installed = join(folder, "node_modules/howwell");
  return createServer(({ url }, response) => {
    const name = readdirSync(installed).find((name) => url === `/${name}`);
    response.setHeader("content-type", TYPES[extname(url)] ?? "text/html");
    response.end(name ? readFileSync(join(installed, name)) : PAGE);
  }).listen(0, "127.0.0.1");
}

test("in Chromium", async (t) => {
  const server = serveInstalledPackage();
  t.after(() => server.close());
  await once(server, "listening");
  const browser = await launch();
  t.after(() => browser.close());
  const page = await browser.visit(`http://127.0.0.1:${server.address().port}/`);
  const answers = async (requests) => {
    const script = `import("howwell").then((howwell) => JSON.stringify((${answerAll})(howwell, ${JSON.stringify(requests)})))`;
    return JSON.parse(await page.evaluate(script));
  };

  await t.test("every rule case holds", async () => assertAllHold(await answers(RULE_CASES)));
  await t.test("it answers as the binary does", async () => assertAsBinary(await answers(QUESTIONS), QUESTIONS));
  await t.test("deep input gets the usual answer or error", async () => assertAsBinary(await answers(DEEP), DEEP));
  await t.test("it rolls dice of its own", async () => {
    const rolls = await answers(Array(200).fill({ verb: "roll", move: "d2" }));
    assert.deepEqual(new Set(rolls.map(({ results }) => results.total)), new Set([1, 2]));
  });
});
