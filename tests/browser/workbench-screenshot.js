// Remakes the picture of the workbench in the docs: `node tests/browser/workbench-screenshot.js`.

import { PHONE, launch } from "./harness.js";
import { host } from "./workbench-site.js";

const [site, browser] = await Promise.all([host(), launch()]);
try {
  const desk = await browser.visit(site.address, { viewport: { width: 1380, height: 900 }, deviceScaleFactor: 2 });
  await desk.locator("#checks[aria-busy=false]").waitFor();
  await desk.locator("#lines > div", { hasText: /^grades/ }).evaluate((line) => line.previousElementSibling?.scrollIntoView());
  await desk.locator("figure .wide [data-tip]").nth(12).hover();

  const phone = await browser.visit(site.address, { ...PHONE, viewport: { width: 390, height: 900 }, deviceScaleFactor: 2, colorScheme: "dark" });
  await phone.locator("[data-view=roll]").click();
  await phone.getByLabel("time", { exact: true }).check();
  await phone.getByLabel("Out of").fill("10 min");
  await phone.getByLabel("Real dice").fill("12");
  await phone.locator(".submit button").click();
  await phone.locator(".entry").waitFor();
  await phone.mouse.move(0, 0);

  await browser.picture("workbench", [desk, phone]);
} finally {
  await Promise.all([browser.close(), site.stop()]);
}
