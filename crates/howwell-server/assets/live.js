// Keeps the game page up to date from the server's events, across dropped connections.

import { Refusal, shutOut } from "./client.js";
import { each, parse, the } from "./dom.js";

/** The server speaks at least every 15 seconds, so this long a silence is a dead connection. */
const SILENCE = 40_000;
const RETRY = 1000;

/**
 * Listens until the signal aborts or the link stops working. `EventSource` cannot send a token.
 * @param {(after: string, signal: AbortSignal) => Promise<Response>} connect
 * @param {() => void} tableChanged
 * @param {AbortSignal} signal
 */
export async function listen(connect, tableChanged, signal) {
  let after = the("#game").dataset.last ?? "0";
  while (!signal.aborted) {
    const connection = new AbortController();
    const drop = () => connection.abort();
    const whileConnected = { signal: connection.signal };
    signal.addEventListener("abort", drop, whileConnected);
    addEventListener("offline", drop, whileConnected);
    let silence = setTimeout(drop, SILENCE);
    try {
      const response = await connect(after, connection.signal);
      the("#status").textContent = "";
      for await (const { event, id, data } of events(response)) {
        clearTimeout(silence);
        silence = setTimeout(drop, SILENCE);
        if (event === "entry") addEntry(data);
        if (event === "table" && swapRegions(data)) tableChanged();
        after = id ?? after;
      }
    } catch (error) {
      if (error instanceof Refusal && error.shutOut && !signal.aborted) return shutOut(error);
    }
    clearTimeout(silence);
    drop();
    if (!signal.aborted) the("#status").textContent = "Reconnecting…";
    await new Promise((resolve) => setTimeout(resolve, RETRY));
  }
}

/** @param {Response} response */
async function* events(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk; (chunk = await reader?.read())?.value !== undefined; ) {
    const blocks = (unread + chunk?.value).split("\n\n");
    unread = blocks.pop() ?? "";
    for (const lines of blocks.map((block) => block.split(/[\r\n]/))) {
      const field = (/** @type {string} */ name) =>
        lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length));
      yield { event: field("event: ")[0], id: field("id: ").at(0), data: field("data: ").join("\n") };
    }
  }
}

/** @param {string} html */
function addEntry(html) {
  const [card] = each(".entry", parse(html));
  card.classList.add("fresh");
  the("#log").prepend(card);
  finish([card]);
  the("#game").toggleAttribute("data-unseen", the("#game").dataset.view !== "log");
  the("#announcer").textContent = each(".said", card).map((it) => it.textContent).join(". ");
}

/**
 * Puts cards' times in the reader's zone, and marks each entry whose place another has taken.
 * @param {HTMLElement[]} cards
 */
export function finish(cards) {
  for (const card of cards) {
    for (const time of card.querySelectorAll("time")) {
      const at = new Date(time.dateTime);
      const today = at.toDateString() === new Date().toDateString();
      time.textContent = at.toLocaleString([], today ? { timeStyle: "short" } : { dateStyle: "medium" });
    }
    const amended = each(`.entry[data-id="${card.dataset.amends}"]`).at(0);
    if (amended) amended.dataset.amended = card.dataset.kind;
  }
}

/** Each region as the server last wrote it. @type {Map<string, string>} */
const written = new Map();

/**
 * Swaps the regions that differ, keeping what was open and focused in them.
 * @param {string} html
 * @returns {boolean} whether any did
 */
function swapRegions(html) {
  const changed = [...parse(html).children].filter((it) => written.get(it.id) !== it.outerHTML);
  for (const region of changed) {
    const old = document.getElementById(region.id);
    written.set(region.id, region.outerHTML);
    if (!old) continue;
    const open = each("details[open]", old).map((details) => details.dataset.key);
    const focused = old.contains(document.activeElement) ? document.activeElement : null;
    const name = (/** @type {Element} */ control) => control.ariaLabel ?? control.textContent;
    const { scrollLeft } = old;
    old.replaceWith(region);
    region.scrollLeft = scrollLeft;
    for (const details of each("details", region)) {
      details.toggleAttribute("open", open.includes(details.dataset.key));
    }
    each("button, summary", region).find((it) => focused && name(it) === name(focused))?.focus();
  }
  return changed.length > 0;
}
