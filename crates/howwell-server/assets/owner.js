// The owner's page.

import { Refusal, call, on, shutOut, tokenFromLink, workCalls } from "./client.js";
import { parse, the } from "./dom.js";

const key = tokenFromLink() || localStorage.getItem("owner");

async function load() {
  if (!key) {
    throw new Refusal(401, {
      message: "to make a game, open the link that `howwell serve` printed",
      hint: "to join one, ask your GM for the invitation",
    });
  }
  const response = await call(key, "GET", "/ui/owner");
  the("#page").replaceChildren(parse(await response.text()));
  localStorage.setItem("owner", key);
}

workCalls(async (method, path, body) => {
  const response = await call(key ?? "", method, `/api/v1/games${path}`, body);
  if (method !== "POST") return load();
  const game = await response.json();
  location.assign(`/games/${game.id}#${game.gm_token}`);
});

on("change", "[name=rulebook]", (choice) => {
  the("#own-rules").hidden = choice.id !== "own";
  the("#source").toggleAttribute("disabled", choice.id !== "own");
});

on("change", "#file", async (picker) => {
  const [file] = /** @type {HTMLInputElement} */ (picker).files ?? [];
  if (file) /** @type {HTMLTextAreaElement} */ (the("#source")).value = await file.text();
});

await load().catch(shutOut);
