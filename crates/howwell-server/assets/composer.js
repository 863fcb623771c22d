// The form for a roll. The server makes its fields and its odds.

import { on } from "./client.js";
import { each, parse, randomId, say, the } from "./dom.js";
import { filled, latest, missing, settle } from "./form.js";

/** What belongs to one roll, and is cleared once it is made. */
const ONCE = { dice: "", again: "", from: "", task: "", deadline: "", paid: "", other: "" };

/**
 * @param {(path: string, fields: object, signal?: AbortSignal) => Promise<Response>} post
 * @param {(view: string) => void} show
 * @returns {() => Promise<void>} brings the odds up to date
 */
export function workComposer(post, show) {
  const form = () => /** @type {HTMLFormElement} */ (the("#composer"));
  const lacking = () => (filled(form()).other ? undefined : missing(form()));
  /** The form as it was before a follow-up took it over. @type {Record<string, string> | null} */
  let setAside = null;
  /** Kept until the form changes, so that sending the same roll again cannot roll twice. */
  let requestId = "";

  const preview = latest(async (signal) => {
    if (lacking()) return the("#odds").replaceChildren();
    const html = await (await post("/preview", filled(form()), signal)).text();
    the("#odds").replaceChildren(parse(html));
  });
  const refresh = () => preview().catch(() => each("#odds").at(0)?.replaceChildren());

  const reshape = latest(async (signal, /** @type {Record<string, string>} */ fields) => {
    const html = await (await post("/form", fields, signal)).text();
    const odds = the("#odds");
    form().replaceChildren(parse(html));
    the("#odds").replaceWith(odds);
    settle(form());
    requestId = "";
    void refresh();
  });

  /** The fields to go on from, leaving any follow-up behind. */
  function plain() {
    const fields = { ...(setAside ?? filled(form())), from: "", again: "" };
    setAside = null;
    return fields;
  }

  on("input", "#composer", () => {
    requestId = "";
    say("");
    return refresh();
  });

  on("change", "[data-reshapes]", async () => {
    await reshape(filled(form()));
    each("[data-reshapes]:checked").at(0)?.focus();
  });

  on("click", "[data-fill]", async (button) => {
    const change = JSON.parse(button.dataset.fill ?? "{}");
    const current = filled(form());
    const staysFollowing = current.from && !("from" in change || "again" in change);
    const fields = staysFollowing ? current : plain();
    if (change.from || change.again) {
      setAside = fields;
      Object.assign(change, { ...ONCE, ...change, fresh: "yes" });
    }
    await reshape({ ...fields, ...change });
    show("roll");
    (lacking() ?? each(".submit button").at(0))?.focus({ preventScroll: true });
  });

  on("click", "[data-save]", async () => {
    const fields = filled(form());
    await post("/abilities", fields);
    await reshape({ ...fields, save_as: "" });
    say(`Saved ${fields.save_as}.`);
  });

  on("submit", "#composer", async () => {
    if (document.activeElement?.id === "roll-save_as") return the("[data-save]").click();
    if (form().ariaBusy) return;
    lacking()?.focus();
    requestId ||= randomId();
    form().ariaBusy = "true";
    try {
      await post("/rolls", { ...filled(form()), request_id: requestId });
      say("");
      const focused = document.activeElement?.id;
      await reshape({ ...plain(), ...ONCE });
      show("log");
      const resumed = (focused && document.getElementById(focused)) || the(".submit button");
      (resumed.offsetParent ? resumed : the("#log")).focus({ preventScroll: true });
    } finally {
      form().ariaBusy = null;
    }
  });

  return refresh;
}
