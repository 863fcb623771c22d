// Times the workbench from a change to the new odds on screen, and weighs the site.

import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { launch, serve } from "../../tests/browser/harness.js";
import { SITE, host } from "../../tests/browser/workbench-site.js";

const CHANGES = 30;

/**
 * @typedef {object} Case
 * @property {string} name
 * @property {string} rules The title to choose in the library.
 * @property {Record<string, string>} [fields] Set once, before the clock starts.
 * @property {string} changed A field's name, or `source` for the rule text.
 * @property {(nth: number) => string} value For the rule text, a line to add.
 */

/** @type {Case[]} */
const CASES = [
  { name: "ForeSight, one check", rules: "ForeSight", changed: "in.score", value: (nth) => `${nth + 1}` },
  { name: "ForeSight, 20 scores", rules: "ForeSight", changed: "in.ef", value: (nth) => `${(nth % 15) + 1}` },
  { name: "ForeSight, 20 scores by 18 ease factors", rules: "ForeSight", fields: { "in.ef": "0..15" }, changed: "in.mod", value: (nth) => `${nth - 15}` },
  { name: "iCore, 22 levels", rules: "iCore", changed: "in.shift", value: (nth) => `${nth - 15}` },
  { name: "duel", rules: "Duel", changed: "in.a", value: (nth) => `${nth + 1}` },
  { name: "ForeSight, an edit to its text", rules: "ForeSight", changed: "source", value: (nth) => `\n# ${nth}` },
];

/**
 * Runs in the page: the milliseconds from each change until its answer has been painted.
 * @param {{changed: string, values: string[]}} changes
 */
async function time({ changed, values }) {
  const output = /** @type {HTMLElement} */ (document.querySelector("#output"));
  const times = [];
  for (const value of values) {
    const field = /** @type {HTMLInputElement} */ (document.querySelector(`#source#${CSS.escape(changed)}, [name="${changed}"]`));
    const answered = new Promise((resolve) => new MutationObserver(resolve).observe(output, { childList: true }));
    field.value = changed === "source" ? field.value + value : value;
    const start = performance.now();
    field.dispatchEvent(new Event("input", { bubbles: true }));
    await answered;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 60));
  }
  return times.sort((a, b) => a - b);
}

/**
 * @param {import("playwright-core").Page} page
 * @param {Case} measured
 */
async function measure(page, { rules, fields = {}, changed, value }) {
  await page.locator("#pick").click();
  await page.locator("#shelves").getByText(rules, { exact: true }).click();
  for (const [name, typed] of Object.entries(fields)) await page.locator(`[name="${name}"]`).fill(typed);
  await page.locator("#work[aria-busy=false] #output figure").waitFor();
  await page.locator("#checks[aria-busy=false]").waitFor();
  const times = await page.evaluate(time, { changed, values: Array.from({ length: CHANGES }, (_, nth) => value(nth)) });
  return `${times[CHANGES / 2].toFixed(1)} (${times[CHANGES * 0.9 - 1].toFixed(1)})`;
}

const [site, server, browser] = await Promise.all([host(), serve(), launch()]);
try {
  const pages = [await browser.visit(site.address), await browser.visit(`${server.origin}/workbench`)];
  console.log(`Milliseconds until new odds are painted: the median of ${CHANGES} changes, and the 90th percentile.\n`);
  console.log("| change | static site | server |\n|---|--:|--:|");
  for (const measured of CASES) {
    const figures = [];
    for (const page of pages) figures.push(await measure(page, measured));
    console.log(`| ${measured.name} | ${figures.join(" | ")} |`);
  }
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(new URL(name, SITE))).length);
  console.log(`\nThe site is ${Math.round(sizes.reduce((a, b) => a + b) / 1000)} kB with gzip, in ${sizes.length} files.`);
} finally {
  await Promise.all([browser.close(), site.stop(), server.stop()]);
}
