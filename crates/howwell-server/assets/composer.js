// The form for a roll. The server makes its fields and its odds.

import { all, on, parse, part, toast } from "./client.js";
import { filled, latest, missing, settle } from "./form.js";

/** What belongs to one roll, and is cleared once it is made. */
const ONCE = { dice: "", again: "", from: "", task: "", deadline: "", paid: "", other: "" };

/**
 * @param {(path: string, fields: object, signal?: AbortSignal) => Promise<Response>} post
 * @param {(view: string) => void} show
 * @returns {() => Promise<void>} brings the odds up to date
 */
export function workComposer(post, show) {
  const form = () => /** @type {HTMLFormElement} */ (part("composer"));
  const lacking = () => (filled(form()).other ? undefined : missing(form()));
  /** The form as it was before a follow-up took it over. @type {Record<string, string> | null} */
  let setAside = null;
  /** Kept until the server acknowledges the roll, so that sending it again cannot roll twice. */
  let requestId = "";

  const preview = latest(async (signal) => {
    if (lacking()) return part("odds").replaceChildren();
    const html = await (await post("/preview", filled(form()), signal)).text();
    part("odds").replaceChildren(parse(html));
  });
  const refresh = () => preview().catch(() => part("odds")?.replaceChildren());

  const reshape = latest(async (signal, /** @type {Record<string, string>} */ fields) => {
    const html = await (await post("/form", fields, signal)).text();
    const odds = part("odds");
    form().replaceChildren(parse(html));
    part("odds").replaceWith(odds);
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
    return refresh();
  });

  on("change", "[data-reshapes]", async () => {
    await reshape(filled(form()));
    all("[data-reshapes]:checked").at(0)?.focus();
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
    (lacking() ?? all(".submit button").at(0))?.focus({ preventScroll: true });
  });

  on("click", "[data-save]", async () => {
    const fields = filled(form());
    await post("/abilities", fields);
    await reshape({ ...fields, save_as: "" });
    toast(`Saved ${fields.save_as}.`);
  });

  on("submit", "#composer", async () => {
    if (document.activeElement?.id === "roll-save_as") return all("[data-save]")[0].click();
    if (form().ariaBusy) return;
    lacking()?.focus();
    requestId ||= crypto.getRandomValues(new Uint32Array(4)).join("-");
    form().ariaBusy = "true";
    try {
      await post("/rolls", { ...filled(form()), request_id: requestId });
      requestId = "";
      toast("");
      const focused = document.activeElement?.id;
      await reshape({ ...plain(), ...ONCE });
      show("log");
      const resumed = (focused && part(focused)) || all(".submit button")[0];
      (resumed.offsetParent ? resumed : part("log")).focus({ preventScroll: true });
    } finally {
      form().ariaBusy = null;
    }
  });

  return refresh;
}
