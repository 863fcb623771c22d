// Shows the value of a chart's mark at once under a pointer or a finger, where a browser would wait
// for the one and ignore the other.

import { each, the } from "./dom.js";

const tip = the("#tip");
/** @type {Element | null} */
let lit = null;

/**
 * Takes over the titles of the marks in a part of the page.
 * @param {ParentNode} part
 */
export function adopt(part) {
  for (const title of each("svg * > title", part)) {
    title.parentElement?.setAttribute("data-tip", title.textContent ?? "");
    title.remove();
  }
  show(null);
}

/** @param {PointerEvent | null} event */
function show(event) {
  lit?.classList.remove("lit");
  // A finger's events all go to what it first touched.
  lit = (event && document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-tip]")) ?? null;
  tip.hidden = !lit;
  if (!event || !lit) return;
  lit.classList.add("lit");
  tip.textContent = lit.getAttribute("data-tip");
  const left = Math.min(event.clientX - tip.offsetWidth / 2, innerWidth - tip.offsetWidth - 8);
  const above = event.pointerType === "mouse" ? 14 : 44;
  tip.style.translate = `${Math.max(left, 8)}px ${event.clientY - tip.offsetHeight - above}px`;
}

document.addEventListener("pointermove", show);
document.addEventListener("pointerdown", show);
document.addEventListener("scroll", () => show(null), true);
