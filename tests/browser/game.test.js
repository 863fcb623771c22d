// A GM and two players, each in their own browser context, at one table.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { DESKTOP, PHONE, button, launch, sees, serve } from "./harness.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([serve(), launch()])));
after(() => Promise.all([browser.close(), server.stop()]));

const form = (page) => page.getByRole("form", { name: "Roll", exact: true });
const field = (page, label) => form(page).getByLabel(label, { exact: true });
const entry = (page, id) => page.locator(`.entry[data-id="${id}"]`);
const unfold = (within, summary) => within.locator("summary", { hasText: summary }).first().click();

/** Brings a part of the page into view, which only a narrow screen needs. */
async function show(page, tab) {
  if (await button(page, tab).isVisible()) await button(page, tab).click();
}

/** Presses a button that changes the form, and waits for the new one. */
async function reshape(page, control) {
  const old = await page.locator(".submit").elementHandle();
  await control.click();
  await old.waitForElementState("hidden");
  await page.waitForFunction((old) => !old.isConnected, old);
}

async function roll(page, fields = {}, ...choices) {
  await show(page, "New roll");
  for (const [label, value] of Object.entries(fields)) await field(page, label).fill(value);
  for (const choice of choices) await field(page, choice).check();
  await reshape(page, button(form(page), "Roll"));
}

async function followUp(page, id, name) {
  const control = button(entry(page, id), name);
  await entry(page, id).waitFor();
  if (!(await control.isVisible())) await entry(page, id).locator("summary").click();
  await reshape(page, control);
}

async function startGame(rules) {
  const gm = await browser.visit(server.ownerLink);
  gm.on("dialog", (dialog) => dialog.accept(dialog.type() === "prompt" ? "misread the die" : undefined));
  await gm.getByLabel("Name").fill("The Glass Vault");
  await rules(gm);
  await button(gm, "Start the game").click();
  await gm.getByRole("img", { name: "The link as a QR code" }).first().waitFor();
  assert.equal(new URL(gm.url()).hash, "", "the token leaves the address bar");
  return { gm, invitation: await gm.getByLabel("Invitation").inputValue() };
}

const builtIn = (name) => (page) => page.locator(`[name=rulebook][value=${name}]`).check();

async function join(invitation, name, device) {
  const page = await browser.visit(invitation, device);
  await page.getByLabel("Who are you playing?").fill(name);
  await button(page, "Claim").click();
  await sees(page, `You are ${name}`);
  return page;
}

test("an evening of ForeSight", async (scene) => {
  const { gm, invitation } = await startGame(builtIn("foresight"));
  const aria = await join(invitation, "Aria", PHONE);
  const bram = await join(invitation, "Bram", DESKTOP);
  const everyone = (check) => Promise.all([gm, aria, bram].map(check));

  await scene.test("the odds and bands follow the form", async () => {
    await show(aria, "New roll");
    await field(aria, "score").fill("16");
    await aria.keyboard.press("ArrowUp");
    await sees(aria.locator(".chance"), "85%");
    await field(aria, "ef").selectOption("4");
    await sees(aria.locator("#odds"), "7–17");
    await button(aria, "mod −1").click();
    await sees(aria.locator(".chance"), "51%");
    await button(aria, "mod +1").click();
    await sees(aria.locator(".chance"), "68%");
  });

  await scene.test("everyone sees a roll of real dice, with its stake", async () => {
    await field(aria, "time").check();
    await field(aria, "Out of").fill("10 min");
    await unfold(form(aria), "More");
    await field(aria, "Save as an ability").fill("Locks");
    await reshape(aria, button(aria, "Save"));
    await roll(aria, { "Real dice": "17" });
    for (const text of ["QR2", "7.5 min", "real dice", "Aria"]) {
      await everyone((page) => sees(entry(page, 1), text));
    }
  });

  await scene.test("a saved ability takes two taps, and counts the standing modifier", async () => {
    await button(gm, "Aria's standing mod −1").click();
    await aria.locator(".hurt").waitFor({ state: "attached" });
    await reshape(aria, button(aria, "Locks"));
    await reshape(aria, button(form(aria), "Roll"));
    await everyone((page) => sees(entry(page, 2).locator(".others"), "51"));
  });

  await scene.test("a result is built on, opposed and taken as damage", async () => {
    await show(aria, "New roll");
    await followUp(bram, 1, "build");
    await roll(bram, { score: "10", "Real dice": "8" });
    await aria.locator("#game[data-unseen]").waitFor();
    await show(aria, "Log");
    await sees(entry(gm, 3), "QR1");
    await followUp(gm, 3, "oppose");
    await roll(gm, { score: "12", "Real dice": "30", Who: "Guard" });
    await sees(entry(aria, 4).locator(".grade"), "First");
    await sees(entry(aria, 4).locator(".others"), /second QR3/);
    await followUp(aria, 1, "damage");
    await roll(aria, { dc: "8" });
    await sees(entry(bram, 5), "3.2");
    await sees(entry(bram, 5).locator(".reading"), "80%");
  });

  await scene.test("a task runs its clock, closes, and is opened for the others", async () => {
    await unfold(gm, "Set a task");
    const terms = gm.getByRole("form", { name: "Set a task" });
    await terms.getByLabel("Name").fill("The door");
    await terms.getByLabel("Stake").selectOption("time");
    await terms.getByLabel("Out of").fill("10 min");
    await terms.getByLabel("Deadline").fill("60 min");
    await button(terms, "Set").click();

    await reshape(bram, button(bram, "Attempt The door"));
    await roll(bram, { score: "10", "Real dice": "77" });
    await followUp(bram, 6, "Try again");
    await roll(bram, { "Real dice": "80" });
    await everyone((page) => sees(page.locator(".task.closed"), "40 min"));
    await followUp(bram, 7, "Try again");
    await button(form(bram), "Roll").click();
    await sees(bram.getByRole("alert"), "closed this approach");
    await reshape(bram, button(bram, "Cancel"));

    await button(gm, "Open for the others").click();
    await reshape(aria, button(aria, "Attempt The door"));
    await roll(aria, { score: "17", "Real dice": "2" });
    await everyone((page) => sees(page.locator(".task.done"), "45 min"));
  });

  await scene.test("a hidden roll shows its reading alone, until it is revealed", async () => {
    await roll(gm, { score: "10", "Real dice": "90", Who: "Bram" }, "yield", "Private");
    await sees(entry(gm, -1), "private");
    await roll(gm, { "Real dice": "90", Task: "The ledger" }, "Hidden");
    await sees(entry(gm, 10), "QR10");
    await sees(entry(bram, 10), "25%");
    await followUp(bram, 10, "Try again");
    await roll(bram);
    await sees(entry(gm, 11), "could not succeed");
    await sees(entry(aria, 11), "25%");
    assert.doesNotMatch(await entry(aria, 10).innerHTML(), /QR\d/);
    assert.equal(await aria.locator(".entry").count(), 11);

    await entry(gm, 10).locator("summary").click();
    await button(entry(gm, 10), "Reveal").click();
    await everyone((page) => sees(entry(page, 12), "QR10"));
  });

  await scene.test("a page that was cut off catches up, across a killed server", async () => {
    await aria.context().setOffline(true);
    await sees(aria, "Reconnecting");
    await button(entry(gm, 12), "Strike out").click();
    await sees(entry(bram, 13), "misread the die");
    await server.restart();
    await roll(bram, { score: "10" });
    await aria.context().setOffline(false);
    await everyone((page) => entry(page, 14).waitFor());
    assert.equal(await aria.locator(".entry").count(), 14);
    assert.equal(await entry(aria, 12).getAttribute("data-amended"), "correction");
  });

  await scene.test("the log is exported", async () => {
    await unfold(bram, "Export the log");
    const [download] = await Promise.all([bram.waitForEvent("download"), button(bram, "CSV").click()]);
    assert.equal(readFileSync(await download.path(), "utf8").trim().split("\n").length, 15);
  });

  await scene.test("a leaked invitation is replaced, and a claim outlasts it", async () => {
    const stranger = await browser.visit(invitation);
    await sees(stranger, "You are a guest");
    await button(gm.locator("#invite"), "Replace this link").click();
    await sees(stranger, "has been replaced");
    await aria.reload();
    await sees(aria, "You are Aria");
  });

  await scene.test("the owner deletes the game", async () => {
    await gm.goto(server.origin);
    assert.equal(await gm.getByRole("link", { name: "Workbench" }).getAttribute("href"), "/workbench");
    assert.ok(await gm.locator("[name=rulebook][value=foresight]").isChecked());
    await button(gm, "Delete The Glass Vault").click();
    await sees(bram, "no such game");
  });
});

test("a call in iCore waits for the GM, and a roll needs only the keyboard", async () => {
  const { gm, invitation } = await startGame(builtIn("icore"));
  const player = await join(invitation, "<b>Cass</b>", DESKTOP);
  await unfold(form(player), "adjust");
  await field(player, "adjust").fill("10");
  await field(player, "Real dice").fill("95");
  await field(player, "level").focus();
  await player.keyboard.type("5");
  await player.keyboard.press("Enter");
  await sees(entry(player, 1), "Waiting for the GM");
  await sees(entry(gm, 1), "level 5");
  assert.match(await gm.locator("#announcer").textContent(), /<b>Cass<\/b>.*Dire/);

  await button(gm, "Yes: Disastrous").click();
  await sees(entry(player, 2).locator(".grade"), "Disastrous");
  await unfold(gm, "Real dice");
  await button(gm, "Turn off").click();
  await field(player, "Real dice").waitFor({ state: "hidden" });
});

test("a game is played with the owner's own rules", async () => {
  const { gm } = await startGame(async (page) => {
    await page.getByLabel("Your own rules").check();
    await page.getByLabel("Rule text").fill("move toss(coins: whole from 1 = 2) { { heads: d2 + coins } }");
  });
  await roll(gm, { coins: "40", "Real dice": "2" });
  await sees(entry(gm, 1).locator(".grade"), "42");
});
