// Works the forms that howwell-web renders. Importing it is enough for the steppers.

import { each } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/**
 * A form's fields by name, leaving out those that are switched off or out of view for the stake.
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function filled(form) {
  settle(form);
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

/**
 * The first input that must be given and is not.
 * @param {HTMLFormElement} form
 * @returns {Field | undefined}
 */
export function missing(form) {
  settle(form);
  return fields(form, "[data-required]").find((field) => !field.disabled && !field.value.trim());
}

/**
 * Switches off each field that another has been given instead of.
 * @param {HTMLFormElement} form
 */
export function settle(form) {
  const excluded = new Set();
  // An input stands instead of those before it, so the last one given wins.
  for (const field of fields(form, "[name^='in.'], [name^='vs.']").reverse()) {
    field.disabled = excluded.has(field.name);
    const rivals = field.disabled || !field.value.trim() ? "" : field.dataset.insteadOf;
    rivals?.split(" ").forEach((name) => excluded.add(name));
  }
  for (const field of fields(form, ".stake [name=of]")) {
    field.disabled = !form.querySelector("[name=stake][data-share]:checked");
  }
}

/**
 * Wraps a task so that each call aborts the one before, whose outcome is then ignored.
 * @template {unknown[]} A
 * @param {(signal: AbortSignal, ...args: A) => Promise<void>} task
 * @returns {(...args: A) => Promise<void>}
 */
export function latest(task) {
  let running = new AbortController();
  return async (...args) => {
    running.abort();
    const { signal } = (running = new AbortController());
    try {
      await task(signal, ...args);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
}

/**
 * @param {ParentNode} within
 * @param {string} selector
 */
function fields(within, selector) {
  return /** @type {Field[]} */ (each(selector, within));
}

/**
 * Moves the last number in a field, or adds one after a word.
 * @param {Field} field
 * @param {number} by
 */
function step(field, by) {
  const { start = "0", min = "-Infinity", max = "Infinity" } = field.dataset;
  const typed = (field.value.trim() || start).replaceAll("−", "-");
  const [, before = "", last = "0", parts = "1"] = /^(.*?)(?:([+-]?\d+(?:\.\d+)?)(?:\/([1-9]\d*))?)?%?$/.exec(typed) ?? [];
  const moved = Math.min(Math.max(Number(last) / Number(parts) + by, Number(min)), Number(max));
  const next = `${Number((moved * Number(parts)).toFixed(9))}${parts === "1" ? "" : `/${parts}`}`;
  const signed = before && moved >= 0 ? `+${next}` : next;
  field.value = before.endsWith("..") ? before + next : `${before.trim()} ${signed}`.trim();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-step]") : null;
  const field = button?.parentElement?.querySelector("input");
  if (field && !field.disabled) step(field, Number(button?.getAttribute("data-step")));
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  const field = event.target;
  if (by && field instanceof HTMLInputElement && "steps" in field.dataset && !field.list) {
    event.preventDefault();
    step(field, by);
  }
});

document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element ? target.closest("form") : null;
  if (form) settle(form);
});
