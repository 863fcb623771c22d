// Colours a line of rule text. No token of the language spans lines.

import { make } from "./dom.js";

const ITEMS =
  "rulebook|about|credit|ruling|extends|use|outcomes|grades|table|change|stake|reading|hidden failures read as|" +
  "retries spend|move|expect|allow|included|note|require|refuse|repeat|until|read for";
const WORDS =
  "and|or|not|in|of|if|then|else|when|let|var|for|while|loop|break|continue|return|fn|beats|" +
  "rolling|calling|gives|with chance|closed by|usually|adds up|instead of|one of|optional";

const TOKEN = new RegExp(
  [
    "(?<comment>#.*)",
    '(?<text>"[^"]*"?|[“„][^"”]*["”]?)',
    String.raw`(?<dice>\b\d*[dD](?:\d+|%|[fF]\b|(?=[(\[]))(?:(?:k[hl]?|d[hl]|ro?|!(?!=))\d*)*)`,
    String.raw`(?<number>\b\d+(?:\.\d+)?%?|\b(?:yes|no|none)\b)`,
    String.raw`(?<word>^\s*(?:${ITEMS})\b(?!\s*[-+*]?[=:])|\b(?:${WORDS})\b|->)`,
    String.raw`(?<name>\p{Lu}[\p{L}\p{N}_]*)`,
    String.raw`[\p{L}_][\p{L}\p{N}_]*`,
  ].join("|"),
  "gu",
);

const CELL = /(?<rule>\|)|(?<number>(?<=\|\s*)(?:[-+−]?[\d./]+%?|yes|no)(?=\s*(?:\||$)))/gu;

/** Characters in a line that is still coloured. */
const LONGEST = 2000;

/** @param {string} line */
export function highlighted(line) {
  const drawn = make("div", "");
  const tokens = line.length > LONGEST ? [] : line.matchAll(line.trimStart().startsWith("|") ? CELL : TOKEN);
  let done = 0;
  for (const { 0: text, index, groups = {} } of tokens) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    if (!kind) continue;
    drawn.append(line.slice(done, index), make("span", `t-${kind}`, text));
    done = index + text.length;
  }
  drawn.append(line.slice(done));
  return drawn;
}
