// Fetches a running server's pages, and each script, style and icon that they name.

import assert from "node:assert/strict";

const PAGES = ["/", "/workbench"];

/** @param {string | URL} link */
async function fetched(link) {
  const response = await fetch(link);
  assert.ok(response.ok, `${link} gave ${response.status}`);
  return response.text();
}

for (const path of PAGES) {
  const page = new URL(path, process.argv[2]);
  const parts = [...(await fetched(page)).matchAll(/<(?:link|script)\b[^>]* (?:href|src)="([^"]+)"/g)];
  assert.ok(parts.length > 0, `${path} names no script or style`);
  for (const [, part] of parts) await fetched(new URL(part, page));
  console.log(`${path} and its ${parts.length} parts are served`);
}
