// The game page: finds this person's token, shows the page and works its buttons.

import { Refusal, call, on, shutOut, tokenFromLink, workCalls } from "./client.js";
import { workComposer } from "./composer.js";
import { download, each, parse, say, the } from "./dom.js";
import { finish, listen } from "./live.js";

const id = location.pathname.split("/")[2];
const [API, UI] = [`/api/v1/games/${id}`, `/ui/games/${id}`];
const remembered = (/** @type {string} */ seat) => localStorage.getItem(`${id} ${seat}`);

let token = "";
let listening = new AbortController();

/** @param {string} offered */
async function fetchPage(offered) {
  const query = new URLSearchParams({ origin: location.origin });
  const page = parse(await (await call(offered, "GET", `${UI}?${query}`)).text());
  return { page, token: offered, seat: the("#game", page).dataset.seat };
}

/**
 * Shows the game as a token sees it. A returning player who opens the invitation is still themself.
 * @param {string} offered
 */
async function enter(offered) {
  listening.abort();
  let entered = await fetchPage(offered);
  const claimed = entered.seat === "guest" && remembered("player");
  if (claimed) entered = await fetchPage(claimed).catch(() => entered);
  token = entered.token;
  sessionStorage.setItem(id, token);
  localStorage.setItem(`${id} ${entered.seat}`, token);

  const view = document.getElementById("game")?.dataset.view;
  const open = each("details[id][open]").map((details) => details.id);
  the("#page").replaceChildren(entered.page);
  document.title = `${the("h1").textContent} · howwell`;
  const needsPlayers = !view && entered.seat === "gm" && !each(".member, .entry").length;
  (needsPlayers ? ["invite"] : open).forEach((it) => document.getElementById(it)?.setAttribute("open", ""));
  show(view ?? (needsPlayers ? "table" : "log"));
  finish(each(".entry"));

  listening = new AbortController();
  void refreshOdds();
  void listen(
    (after, signal) => call(token, "GET", `${UI}/events?after=${after}`, undefined, signal),
    refreshOdds,
    listening.signal,
  );
}

/**
 * On a narrow screen, one part of the page is in view at a time.
 * @param {string} view
 */
function show(view) {
  the("#game").dataset.view = view;
  if (view === "log") delete the("#game").dataset.unseen;
  each("[data-show]").forEach((tab) => (tab.ariaPressed = String(tab.dataset.show === view)));
  if (view === "log" || the(".tabs").offsetHeight) scrollTo(0, 0);
}

const refreshOdds = workComposer(
  (path, fields, signal) => call(token, "POST", UI + path, fields, signal),
  show,
);

workCalls(async (method, path, body) => {
  const response = await call(token, method, API + path, body);
  const answer = response.status === 204 ? {} : await response.json();
  // A claim and a change of settings each answer with the token to go on with.
  const next = answer.token ?? answer.gm_token;
  if (next) await enter(next);
});

on("click", "[data-show]", (tab) => show(tab.dataset.show ?? "log"));

on("click", "[data-earlier]", async (button) => {
  const response = await call(token, "GET", `${UI}/log?last=${button.dataset.earlier}`);
  button.replaceWith(parse(await response.text()));
  finish(each(".entry"));
});

on("click", "[data-export]", async ({ dataset }) => {
  const response = await call(token, "GET", `${API}/export?format=${dataset.export}`);
  download(the("h1").textContent ?? "", dataset.export ?? "", await response.blob());
});

on("click", "[data-copy]", (button) => {
  /** @type {HTMLInputElement} */ (button.previousElementSibling).select();
  // The newer clipboard call is not offered to a page on a home network, which has no HTTPS.
  if (document.execCommand("copy")) say("Copied.");
});

const linked = tokenFromLink();
const known = [sessionStorage.getItem(id), ...["gm", "player", "guest"].map(remembered)];
const uninvited = new Refusal(401, { message: "to join this game, ask its GM for the invitation" });

/** @param {string[]} tokens */
async function enterByAny([first, ...others]) {
  if (!first) return shutOut(uninvited);
  await enter(first).catch((error) => (others.length ? enterByAny(others) : shutOut(error)));
}

await enterByAny(linked ? [linked] : known.filter((it) => it !== null));
