// What both pages share: calling the server with a token, and the buttons and forms that do so.

import { make, say, the } from "./dom.js";

/** The server's answer to a call that it would not carry out. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {{message: string, hint?: string, line?: number}} error
   */
  constructor(status, { message, hint, line }) {
    const sentence = (/** @type {string} */ text) => text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
    const said = [line ? `line ${line}: ${message}` : message, hint ?? ""].filter(Boolean);
    super(said.map(sentence).join(" ").replaceAll("`", ""));
    /** Whether the token is no use any more. */
    this.shutOut = [401, 403, 404].includes(status);
  }
}

/**
 * @param {string} token
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 */
export async function call(token, method, path, body, signal) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const response = await fetch(path, { method, headers, body: JSON.stringify(body), signal });
  if (!response.ok) throw new Refusal(response.status, (await response.json()).error);
  return response;
}

/** The token in the link that opened this page. It is taken out of the address bar and history. */
export function tokenFromLink() {
  const token = decodeURIComponent(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  addEventListener("hashchange", () => location.reload());
  return token;
}

/** @param {unknown} error */
function explain(error) {
  return error instanceof Refusal ? error.message : "The server cannot be reached. Try again.";
}

/**
 * Puts why the page cannot be shown in place of it.
 * @param {unknown} error
 */
export function shutOut(error) {
  the("#page").replaceChildren(make("main", "shut panel", explain(error)));
}

/**
 * Handles an event on any element that matches, now or later, and shows what goes wrong.
 * @param {string} type
 * @param {string} selector
 * @param {(element: HTMLElement) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, async (event) => {
    const element = event.target instanceof Element ? event.target.closest(selector) : null;
    if (!(element instanceof HTMLElement)) return;
    if (type === "submit") event.preventDefault();
    try {
      await handle(element);
    } catch (error) {
      say(explain(error));
    }
  });
}

/**
 * Works each button and form whose `data-call` is a method and a path.
 * @param {(method: string, path: string, body: object) => Promise<void>} send
 */
export function workCalls(send) {
  /**
   * @param {HTMLElement} element
   * @param {object} body
   */
  async function work(element, body) {
    const [method, path] = (element.dataset.call ?? "").split(" ");
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    await send(method, path, body).finally(() => (element.ariaBusy = null));
  }

  on("click", "button[data-call]", async (button) => {
    const { body = "{}", confirm: question, note: asked } = button.dataset;
    const note = asked && prompt(asked);
    if (note === null || (question && !confirm(question))) return;
    await work(button, { ...JSON.parse(body), note });
  });

  on("submit", "form[data-call]", async (element) => {
    const form = /** @type {HTMLFormElement} */ (element);
    await work(form, Object.fromEntries([...new FormData(form)].filter(([, value]) => value)));
    form.reset();
  });
}
