// Small helpers for a page.

/**
 * An element that the page always has.
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {E}
 */
export function the(selector, within = document) {
  const found = within.querySelector(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return /** @type {E} */ (found);
}

/**
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {E[]}
 */
export const each = (selector, within = document) => /** @type {E[]} */ ([...within.querySelectorAll(selector)]);

/**
 * An element with a class, holding text and other nodes.
 * @param {string} tag
 * @param {string} className
 * @param {(string | Node)[]} children
 */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * HTML from howwell, which has escaped all that users wrote.
 * @param {string} html
 */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** `crypto.randomUUID` is not offered to a page on a home network, which has no HTTPS. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Handles clicks on every element that has `data-NAME`, now or later.
 * @param {string} name
 * @param {(value: string, pressed: HTMLElement) => unknown} handle
 */
export function onPress(name, handle) {
  document.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element ? target.closest(`[data-${name}]`) : null;
    if (pressed instanceof HTMLElement) handle(pressed.getAttribute(`data-${name}`) ?? "", pressed);
  });
}

/**
 * Replaces what an element holds. Whatever takes the place of the focused control gets the focus.
 * @param {HTMLElement} element
 * @param {Node} content
 */
export function refill(element, content) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(content);
  if (!(focused instanceof HTMLInputElement || focused instanceof HTMLSelectElement)) return;
  const twins = /** @type {HTMLInputElement[]} */ (each(`[name="${CSS.escape(focused.name)}"]`, element));
  const twin = twins.find((it) => it.checked) ?? twins[0];
  twin?.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement && typeof twin?.selectionStart === "number") {
    twin.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
}

let hiding = 0;

/**
 * Says something for long enough to read it.
 * @param {string} message
 */
export function say(message) {
  the("#toast").textContent = message;
  clearTimeout(hiding);
  hiding = window.setTimeout(() => the("#toast").replaceChildren(), 4000 + 50 * message.length);
}

/**
 * Hands the user a file.
 * @param {string} title
 * @param {string} ending
 * @param {BlobPart} content
 */
export function download(title, ending, content) {
  const name = title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "howwell";
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
