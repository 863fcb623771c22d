// The pages that the command writes: Resolution Tables on paper, and charts on a screen.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { DESKTOP, PHONE, launch, run } from "./harness.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** A4's width less its margins, in CSS pixels. */
const PAPER = { viewport: { width: 718, height: 979 } };

async function open(command, device) {
  const page = await browser.visit("about:blank", device);
  await page.setContent(run(...command.split(" "), "--format", "html"));
  return page;
}

test("every built-in Resolution Table prints whole on one A4 or Letter page", async () => {
  const { rulebooks } = JSON.parse(run("list", "--json"));
  assert.ok(rulebooks.length > 2);
  for (const { name } of rulebooks) {
    const page = await open(`table ${name}`, PAPER);
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth), PAPER.viewport.width, name);
    for (const format of ["A4", "Letter"]) {
      const pdf = await page.pdf({ format });
      assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 1, `${name} on ${format}`);
    }
    await page.close();
  }
});

test("a page shows the chart that is laid out for its width", async () => {
  for (const [device, layout] of [[DESKTOP, "wide"], [PHONE, "narrow"]]) {
    const page = await open("odds icore level=-7..12", device);
    const shown = page.locator("figure.chart svg").filter({ visible: true });
    assert.equal(await shown.getAttribute("class"), layout);
    assert.match(await shown.locator('.mark[data-at="5"] title').textContent(), /Major: 13%/);
  }
});
