// The workbench as its users meet it. Every test runs against the server and against the static site.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, describe, test } from "node:test";
import { deflateSync } from "node:zlib";
import { DESKTOP, PHONE, button, launch, sees, serve } from "./harness.js";
import { host } from "./workbench-site.js";

let server, site, browser;
before(async () => ([server, site, browser] = await Promise.all([serve(), host(), launch()])));
after(() => Promise.all([browser.close(), server.stop(), site.stop()]));

const COIN = `rulebook "Coin"
outcomes Heads, Tails
move check(edge: whole from 0 to 8 = 3) {
  { face: if d8 <= edge then Heads else Tails }
}
expect check() rolling 3 gives Heads`;

const SHADOWED = `grades
| grade | success |
| Great | yes     |
| Good  | yes     |
| Bad   | no      |
move check {
  let roll = d6
  when {
    roll >= 4 -> Good
    roll == 6 -> Great
    else      -> Bad
  }
}`;

/** Sweeps for far longer than any test waits, and in little memory. */
const SLOW = `move check(n = 1) {
  var x = 0
  repeat 100000 { x = (x * 7 + d20 + n) mod 101 }
  x
}`;

const field = (page, label) => page.locator("#forms").getByLabel(label, { exact: true });
const text = (page) => page.getByLabel("Rule text");
/** Waits for a row of the present answer. An earlier one stays in view while the rules are broken or being solved. */
const row = (page, ...cells) =>
  page.locator("#work[aria-busy=false]:not(.stale) #output tr", { hasText: new RegExp(`^${cells.join(".*")}`) }).first().waitFor();
const charts = (page, name) => page.getByRole("img", { name }).waitFor();
/** Waits for the answer and for a built-in's text, which come apart. */
const settled = (page) => page.locator("body:has(#source:read-write) #work[aria-busy=false]").waitFor({ state: "attached" });
const linkTo = (bench) => `#1.${deflateSync(JSON.stringify(bench)).toString("base64url")}`;

async function choose(page, title, opener = "#pick") {
  await page.locator(opener).click();
  await page.locator("#library strong").getByText(title, { exact: true }).first().click();
  // A house rule is written by the engine, and the old rules stay on the bench until it comes.
  await page.locator("#library").waitFor({ state: "hidden" });
  await settled(page);
}

async function write(page, rules) {
  await text(page).fill(rules);
  await settled(page);
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

async function paste(page, cells) {
  await text(page).evaluate((area, cells) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", cells);
    area.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
  }, cells);
}

const opened = [];
afterEach(() => Promise.all(opened.splice(0).map((page) => page.context().close())));

async function open(address, device = DESKTOP) {
  const page = await browser.visit(address, device);
  opened.push(page);
  return page;
}

for (const [name, address] of Object.entries({ server: () => `${server.origin}/workbench`, site: () => site.address })) {
  describe(`the workbench on the ${name}`, () => {
    async function visit(device) {
      const page = await open(address(), device);
      await settled(page);
      return page;
    }

    test("opens on a chart, follows its inputs, and gives its values and files", async () => {
      const page = await visit();
      await charts(page, "Chance of each grade, by score");
      assert.match(await text(page).inputValue(), /^rulebook "ForeSight"/);

      // Score 17 at ease factor 4 is 68: a tenth of that is 6 rolls, and a quarter is 11 more.
      await field(page, "ef").fill("4");
      await row(page, "17", "68", "6%", "11%", "17%", "34%");
      await button(page, "Sweep ef").click();
      await charts(page, /by score and ef/);
      await field(page, "ef").fill("4");
      await field(page, "score").fill("17");
      await row(page, "QR2", "7–17", "11%");

      await page.locator("figure .wide [data-tip*=QR3]").hover();
      await sees(page.locator("#tip"), /QR3.*17%/s);
      assert.match(await downloaded(page, "CSV"), /^grade,QR4,0\.34,/m);
      assert.match(await downloaded(page, "SVG"), /^<svg [^]*QR10[^]*<\/svg>\s*$/);
      await page.getByLabel("Fractions").check();
      await row(page, "QR1", "3/50");

      await button(page, "Table").click();
      await sees(page.locator("#output"), /ease factor|ef/);
      assert.match(await downloaded(page, "CSV"), /^17,4,6,17,34,68\r?$/m);
    });

    test("marks errors, failed expectations and lint findings at their lines", async () => {
      const page = await visit();
      const marked = () => page.locator("#lines > div:has(mark)").allTextContents();
      await write(page, COIN);
      await row(page, "Heads", "37.5%");
      await sees(page.locator("#checks"), "1 of 1 expect lines hold");

      await write(page, COIN.replace("<= edge", "<= edeg"));
      await sees(page.locator("#checks"), "did you mean edge?");
      assert.deepEqual(await marked(), ["  { face: if d8 <= edeg then Heads else Tails }"]);
      await button(page, "Line 4").click();
      await page.keyboard.type("edge - 1");
      await row(page, "Heads", "25%");
      await button(page, "Line 6").waitFor();

      await write(page, SHADOWED);
      await page.locator("#linted").getByRole("button", { name: "Line 10" }).first().waitFor();
      assert.ok((await marked()).includes("    roll == 6 -> Great"));

      await write(page, "3d6");
      await row(page, "10", "12.5%");
      await sees(page.locator("#title"), "3d6");
      assert.equal(await downloaded(page, "Save"), "move check = 3d6\n");
    });

    test("sets a house rule or another game beside the first", async () => {
      const page = await visit();
      await field(page, "score").fill("12");
      await choose(page, "A house rule", "[data-compare]");
      await write(page, (await text(page).inputValue()).replace("let good = 1/4", "let good = 1/3"));
      // Of a chance of 60, rolls 7 to 15 are a QR2 by the book, and 7 to 20 by the house.
      await row(page, ".*QR2", "9%", "14%");
      // The titles, which name the draft, come apart from the odds and may be later.
      await page.locator("[data-edit] span", { hasText: "House rule" }).waitFor({ state: "attached" });

      await choose(page, "iCore", "[data-compare]");
      assert.equal(await field(page, "level").inputValue(), "-8..13");
      await sees(page.locator("#output"), "58%");
      await button(page, "Remove").click();
      await row(page, "QR2", "7–15", "9%");
      await choose(page, "ForeSight and House rule");
      assert.match(await text(page).inputValue(), /let good = 1\/3/);
    });

    test("takes cells from a spreadsheet", async () => {
      const page = await visit();
      await write(page, "move check { harm[d4] }\ntable harm");
      await paste(page, "roll\tharm\r\n1..3\t2\r\n4\t10\r\n");
      await row(page, "10", "25%");

      await button(page, "Paste a table").click();
      await page.getByLabel("Cells").fill("level\t1\t2\t3\nGreat\t5\t10\t15\nGood\t30\t50\t70\n");
      await button(page, "Make a rulebook").click();
      await field(page, "level").fill("2");
      await row(page, "Good", "40%");
    });

    test("adds cells to rules that a phone has out of view", async () => {
      const page = await visit(PHONE);
      await page.locator("#pick").click();
      await page.locator("#library strong").getByText("A spreadsheet").click();
      await page.getByLabel("Cells").fill("name\tmod\nfog\t-2\nrain\t-1\n");
      await button(page, "Add to the rules as a table").click();
      await sees(page.locator("#lines"), "table pasted");
    });

    test("rolls on a phone, with a stake, real dice, follow-ups and the GM's call", async () => {
      const page = await visit(PHONE);
      const [roll, latest] = [button(page.locator("#forms"), "Roll"), page.locator("#log > *").first()];
      const read = async (dice) => (await field(page, "Real dice").fill(dice), roll.click());
      await page.locator("figure .narrow [data-tip]").first().tap();
      await sees(page.locator("#tip"), "%");
      await button(page.locator("nav"), "Roll").click();
      await field(page, "score").fill("17");
      await field(page, "ef").selectOption("4");
      await field(page, "time").check();
      await field(page, "Out of").fill("10 min");
      await sees(page.locator("#preview"), "68% to succeed");
      await read("12");
      await sees(latest, "QR2");
      await sees(latest, /7\.5 min|7 min 30/);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);

      // A QR2 is worth three rungs: 17 x 7 is 119, and 11 is within its tenth.
      await button(latest, "build").click();
      await sees(page.locator("#preview"), "99% to succeed");
      await read("11");
      await sees(latest, "QR1");
      await read("101");
      await sees(latest, /101/);
      await button(page, "Cancel").click();
      await sees(page.locator("#preview"), "68% to succeed");

      // A QR4 defence turns a QR2 into a QR3, which yields half of 8 / 2.
      await read("12");
      await button(page.locator("#log > :first-child:has-text('QR2')"), "block").click();
      await sees(page.locator("#forms"), "defence");
      await field(page, "score").fill("12");
      await read("55");
      await button(page.locator("#log > :first-child:has-text('through')"), "damage").click();
      await field(page, "dc").fill("8");
      await roll.click();
      await sees(latest.locator(".others"), /^damage 2$/);
      await button(page, "Cancel").click();
      await sees(page.locator("#preview"), "68% to succeed");
      await read("");
      await button(page.locator("#log > :first-child:has(+ .entry + .entry)"), "Try again").or(latest.getByText("closed")).waitFor();

      await choose(page, "iCore");
      await page.locator("#forms summary").click();
      await field(page, "adjust").fill("+1");
      await read("99");
      await button(latest, "Yes: Disastrous").click();
      await sees(latest.locator(".grade"), "Disastrous");
    });

    test("steps a fraction, and asks for a real die that the GM's call needs", async () => {
      const page = await visit();
      await write(page, `move check(k: number = 2) = k + (if d20 == 20 and gm("Critical?") then d6 else 0)`);
      await button(page.locator("nav"), "Roll").click();
      await field(page, "k").fill("1/2");
      await button(page, "k +1").click();
      assert.equal(await field(page, "k").inputValue(), "3/2");
      await field(page, "Real dice").fill("20");
      await button(page.locator("#forms"), "Roll").click();
      page.once("dialog", (dialog) => dialog.accept(`${dialog.defaultValue()}4`));
      await button(page.locator("#log"), "Yes").click();
      await sees(page.locator("#log .grade"), "5.5");
    });

    test("a grade has the same colour in the roller as in the chart", async () => {
      const page = await visit();
      const colours = (selector, property) =>
        page.locator(selector).evaluateAll((all, property) => all.map((it) => getComputedStyle(it)[property]), property);
      for (const rules of ["iCore", "ForeSight"]) {
        await choose(page, rules);
        const charted = await colours("figure .wide rect", "fill");
        await button(page.locator("nav"), "Roll").click();
        await page.locator("#preview .dot").first().waitFor();
        for (const colour of await colours("#preview .dot", "backgroundColor")) assert.ok(charted.includes(colour), colour);
        await button(page.locator("nav"), "Odds").click();
      }
    });

    test("a link holds everything, and no link or tab overwrites a draft", async () => {
      const page = await visit({ ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] });
      await write(page, COIN);
      await field(page, "edge").fill("6");
      await page.reload();
      await row(page, "Heads", "75%");
      await button(page, "Share").click();
      await sees(page, "Link copied");
      const link = await page.evaluate(() => navigator.clipboard.readText());
      const friend = await open(link);
      await row(friend, "Heads", "75%");
      assert.equal(await text(friend).inputValue(), COIN);

      const tab = await page.context().newPage();
      await tab.goto(address());
      await row(tab, "Heads", "75%");
      for (const [where, title] of [[page, "Mine"], [tab, "Other tab"]]) {
        await write(where, COIN.replace("Coin", title));
        await sees(where.locator("#title"), title);
      }
      await page.waitForURL((url) => url.href !== link);
      await page.goto(link);
      await sees(page.locator("#title"), "Coin");
      await write(page, COIN.replace("Coin", "From the link"));
      await sees(page.locator("#title"), "From the link");
      await page.locator("#pick").click();
      assert.deepEqual(await page.locator("#drafts strong").allTextContents(), ["From the link", "Other tab", "Mine"]);

      await page.goto(link.slice(0, -20));
      await sees(page, "This link is damaged");
      assert.match(await text(page).inputValue(), /From the link/);
    });

    test("what a link holds stays text, and within bounds", async () => {
      const markup = "<b id=planted>bold</b>";
      const source = `rulebook "${markup}"\nabout "${markup}"\nmove check(n = 1 "${markup}") { { said: "${markup}", total: d4 } }`;
      const page = await open(address() + linkTo({ sides: [{ source, forms: { odds: { "in.n": `"'>${markup}` } } }] }));
      await sees(page.locator("#trouble"), markup);
      await field(page, "n").fill("2");
      await sees(page.locator("#output"), markup);
      await sees(page.locator("#title"), markup);
      assert.equal(await page.locator("#planted").count(), 0);

      await page.goto(address() + linkTo({ sides: [{ source: "#".repeat(4 << 20) }] }));
      await sees(page, "A link may hold at most 3 MB");
    });

    test("a long solve shows its progress, leaves the page alive and can be stopped", async () => {
      const page = await open(address() + linkTo({ sides: [{ source: SLOW, forms: { odds: { "in.n": "1..5000" } } }] }));
      await page.getByRole("progressbar").waitFor();
      await button(page, "Stop").click();
      await button(page, "Solve again").click();
      await page.getByRole("progressbar").waitFor();
      await text(page).fill("2d6");
      await row(page, "7", "16.67%");
      await page.getByRole("progressbar").waitFor({ state: "hidden" });
    });
  });
}

test("the rule text comes even if the view is changed while the engine loads", async () => {
  const page = await open(site.address, { ...DESKTOP, serviceWorkers: "block" });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => held.then(() => route.continue()));
  await page.reload();
  await page.locator("#work[aria-busy=true]").waitFor({ state: "attached" });
  await button(page.locator("nav"), "Roll").click();
  release();
  await settled(page);
  assert.match(await text(page).inputValue(), /^rulebook "ForeSight"/);
});

test("the site can be installed, and solves a duel offline after one visit", async () => {
  const once = await host();
  const page = await open(once.address);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const devtools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);

  await once.stop();
  await page.context().setOffline(true);
  await page.reload();
  await choose(page, "Duel");
  // By elimination over the 16 states of wounds, worked out apart from howwell.
  await row(page, "A", "56.22%");
});
