// Remakes the picture of the game page in the docs: `node tests/browser/game-screenshot.js`.

import { DESKTOP, PHONE, launch, serve } from "./harness.js";

const [server, browser] = await Promise.all([serve(), launch()]);
try {
  const game = await server.call(server.ownerKey, "/games", { name: "The Glass Vault", rulebook: "foresight" });
  const post = (/** @type {string} */ token, /** @type {string} */ path, /** @type {object} */ body) =>
    server.call(token, `/games/${game.id}${path}`, body);
  const claim = async (/** @type {string} */ name) =>
    (await post(game.player_token, "/characters", { name })).token;
  const [gm, aria, bram] = [game.gm_token, await claim("Aria"), await claim("Bram")];

  for (const [name, score] of Object.entries({ Locks: 17, Climb: 12, Stealth: 14, Notice: 9 })) {
    const save = { name, inputs: { score, ef: 4 }, stake: "time", of: "10 min" };
    await server.call(aria, `/games/${game.id}/characters`, { name: "Aria", save }, "PATCH");
  }
  const task = "Open the vault";
  await post(gm, "/tasks", { name: task, stake: "time", of: "10 min", deadline: "45 min" });
  await post(bram, "/rolls", { inputs: { score: 14 }, stake: "pm", dice: [5] });
  await post(aria, "/rolls", { task, inputs: { score: 17, ef: 4 }, dice: [83] });
  await post(gm, "/rolls", { who: "Bram", inputs: { score: 9 }, stake: "yield", dice: [70], hidden: true });
  await post(aria, "/rolls", { task, inputs: { score: 17, ef: 2 }, from: { entry: 1, input: "product" }, dice: [14] });

  const link = (/** @type {string} */ token) => `${server.origin}/games/${game.id}#${token}`;
  const desk = await browser.visit(link(gm), { ...DESKTOP, deviceScaleFactor: 2 });
  await desk.getByLabel("score", { exact: true }).fill("17");
  await desk.getByLabel("ef", { exact: true }).selectOption("4");
  await desk.getByLabel("yield", { exact: true }).check();
  await desk.locator("#odds", { hasText: "80%" }).waitFor();
  const phone = await browser.visit(link(aria), { ...PHONE, viewport: { width: 390, height: 860 }, deviceScaleFactor: 2, colorScheme: "dark" });
  await phone.locator(".entry").first().waitFor();

  await browser.picture("game", [desk, phone]);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
