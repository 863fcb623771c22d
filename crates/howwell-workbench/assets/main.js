// Joins the page's controls to the bench.

import { about, checked } from "./bench.js";
import { watched } from "./busy.js";
import * as checks from "./checks.js";
import { download, each, onPress, say, the } from "./dom.js";
import { fresh } from "./drafts.js";
import * as editor from "./editor.js";
import { failed, lane, textOf } from "./engine.js";
import { filled, latest } from "./form.js";
import * as library from "./library.js";
import * as paste from "./paste.js";
import * as roller from "./roller.js";
import { active, followLink, keep, kept, link, resume, switchTo } from "./session.js";
import * as work from "./work.js";

const ask = lane();

/** Shows a bench that has nothing to do with the one before. */
function open() {
  roller.forget();
  each("[data-edit] span").forEach((title) => title.replaceChildren());
  showSide();
}

function showSide() {
  checks.forget();
  editor.load(active().source ?? "");
  // A built-in's text has yet to come, and would wipe out anything typed meanwhile.
  editor.area.readOnly = active().source === undefined;
  showView();
  describe();
  checks.check(active());
}

function showView() {
  const { view, sides, active } = kept.bench;
  Object.assign(document.body.dataset, { showing: view, sides: sides.length });
  each("[data-edit]").forEach((tab, at) => (tab.ariaPressed = String(at === active)));
  showPane("work");
  work.forget();
  keep();
  return work.reshape();
}

/** @param {"rules" | "work"} pane Which of the two a narrow screen shows. */
function showPane(pane) {
  document.body.dataset.pane = pane;
  const current = pane === "rules" ? pane : kept.bench.view;
  each("[data-view]").forEach((tab) => (tab.ariaCurrent = String(tab.dataset.view === current)));
}

/** Fetches each side's title, and a built-in's text. */
const describe = latest(async (signal) => {
  const { sides } = kept.bench;
  const tabs = each("[data-edit] span");
  for (const [at, { book, source }] of sides.entries()) {
    const reply = await ask({ part: "text", sides: [{ book, source }] }, { signal });
    tabs[at].textContent = reply.dataset.title ?? (tabs[at].textContent || /^rulebook "(.*)"/m.exec(source ?? "")?.[1] || "Untitled");
    if (at === kept.bench.active && editor.area.readOnly) {
      editor.load(textOf(reply));
      editor.area.readOnly = failed(reply);
    }
  }
  const titles = tabs.slice(0, sides.length).map((tab) => tab.textContent);
  the("#title").textContent = titles[0];
  kept.title = titles.join(" and ");
  document.title = `${kept.title} · howwell`;
  keep();
});

/** @param {library.Rules} rules */
function begin(rules) {
  switchTo(fresh(checked({ sides: [rules], view: kept.bench.view === "roll" ? "roll" : "odds" })));
  open();
}

/** @param {library.Rules} [rules] What to set beside the first side, if anything. */
function compareWith(rules) {
  const { sides } = kept.bench;
  const bench = checked({ ...kept.bench, sides: [sides[0], ...(rules ? [rules] : [])], active: 1, view: "odds" });
  // Text that was typed on the side that goes stays behind in its draft.
  switchTo(sides[1]?.edited ? fresh(bench) : { ...kept, bench });
  open();
}

editor.area.addEventListener("input", () => {
  Object.assign(active(), { book: undefined, source: editor.area.value, edited: true });
  keep();
  work.reshape();
  describe();
  checks.check(active());
});

the("#forms").addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  const at = Number(field.form?.dataset.side);
  work.read(at);
  if ("reshapes" in field.dataset) {
    Object.assign(kept.bench.sides[at].forms[kept.bench.view] ?? {}, { fresh: "yes" });
    work.reshape();
  } else if (field.name !== "dice") {
    work.refresh();
  }
  keep();
});

the("#output").addEventListener("input", ({ target }) => {
  const { form } = /** @type {HTMLInputElement} */ (target);
  if (form) kept.bench.options = filled(form);
  work.refresh();
  keep();
});

the("#work").addEventListener("submit", (event) => {
  event.preventDefault();
  if (kept.bench.view === "roll") roller.roll();
});

onPress("sweep", (_, button) => {
  const field = work.fieldOf(button);
  if (!work.isSweep(field.value)) button.dataset.single = field.value;
  field.value = (work.isSweep(field.value) ? button.dataset.single : button.dataset.range) ?? "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

onPress("view", (view) => {
  if (view === "rules") return showPane(view);
  kept.bench = checked({ ...kept.bench, view });
  showView();
});

onPress("edit", (at) => {
  if (kept.bench.active === Number(at)) return;
  const pane = document.body.dataset.pane === "rules" ? "rules" : "work";
  kept.bench.active = Number(at);
  roller.forget();
  showSide();
  showPane(pane);
});

onPress("open", () => library.choose("open", { rules: begin, draft: (draft) => (switchTo(draft), open()) }));

onPress("compare", () =>
  library.choose("compare", {
    rules: compareWith,
    draft: ({ bench }) => compareWith(bench.sides.findLast((side) => side.edited)),
  }),
);

onPress("beside", async (how) => {
  const [{ book, source }] = kept.bench.sides;
  if (how === "same") return library.chosen({ book, source });
  const reply = await ask({ part: "house-rule", sides: [{ book, source }] });
  if (failed(reply)) return say(reply.textContent ?? "");
  library.chosen({ source: textOf(reply) });
  showPane("rules");
});

onPress("alone", () => compareWith());
onPress("retry", () => work.refresh());
onPress("help", () => /** @type {HTMLDialogElement} */ (the("#help")).showModal());
onPress("print", () => print());
onPress("close", (_, button) => button.closest("dialog")?.close());

onPress("save", () => {
  const [title, text] = [each("[data-edit] span")[kept.bench.active].textContent ?? "", editor.area.value];
  // Dice alone are their own title, and a file needs them in a move.
  download(title, "rules", title === text.trim() ? `move check = ${title}\n` : text);
});

onPress("download", async (format) => {
  const reply = await watched((watching) => ask(about(kept.bench, format), watching));
  if (reply && failed(reply)) say(reply.textContent ?? "");
  else if (reply) download(`${kept.title} ${kept.bench.view}`, format, textOf(reply));
});

onPress("share-link", async () => {
  /** @type {HTMLInputElement} */
  const field = the("#link");
  field.value = await link();
  try {
    await navigator.clipboard.writeText(field.value);
    say("Link copied. It holds everything on this page, and nothing was uploaded.");
  } catch {
    // Browsers keep the clipboard from a page that came over plain HTTP from another machine.
    field.closest("dialog")?.showModal();
    field.select();
  }
});

paste.listen({ open: (source) => begin({ source, edited: true }), showRules: () => showPane("rules") });
addEventListener("hashchange", () => followLink().then(open));

await resume();
open();
if (!document.body.dataset.endpoint) navigator.serviceWorker?.register("offline.js").catch(() => {});
