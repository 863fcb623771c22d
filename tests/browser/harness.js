// What the browser tests share: the real binary on a free port, and headless Chromium.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 860 } };

const BINARY = process.env.HOWWELL ?? fileURLToPath(new URL("../../target/debug/howwell", import.meta.url));

/** The most milliseconds by which each of a page's questions is held back, to bring out races. */
const LAG = Number(process.env.HOWWELL_LAG ?? 0);

/**
 * What a command prints.
 * @param {string[]} args
 */
export function run(...args) {
  return execFileSync(BINARY, args, { encoding: "utf8" });
}

/** Starts `howwell serve` on loopback with an empty database. */
export async function serve() {
  const folder = mkdtempSync(join(tmpdir(), "howwell-"));

  /** @param {string} port */
  async function start(port) {
    const args = ["serve", "--port", port, "--db", join(folder, "games.db")];
    const child = spawn(BINARY, args, { stdio: ["ignore", "pipe", "inherit"] });
    await once(child, "spawn");
    for await (const line of createInterface(child.stdout)) {
      const link = /http:\S+#\S+/.exec(line);
      if (link) return { child, link: new URL(link[0]) };
    }
    throw new Error("howwell serve stopped before it printed the owner's link");
  }

  let running = await start("0");
  const { link } = running;

  async function kill() {
    running.child.kill("SIGKILL");
    await once(running.child, "exit");
  }

  return {
    origin: link.origin,
    ownerLink: link.href,
    ownerKey: link.hash.slice(1),

    /**
     * Calls the API, and gives its answer.
     * @param {string} token
     * @param {string} path
     * @param {object} body
     * @param {string} method
     * @returns {Promise<any>}
     */
    async call(token, path, body, method = "POST") {
      const headers = { authorization: `Bearer ${token}` };
      const options = { method, headers, body: JSON.stringify(body) };
      const response = await fetch(`${link.origin}/api/v1${path}`, options);
      const answer = await response.json();
      assert.ok(response.ok, JSON.stringify(answer));
      return answer;
    },

    /** Kills the server, and starts another on the same port and database. */
    async restart() {
      await kill();
      running = await start(link.port);
    },

    async stop() {
      await kill();
      rmSync(folder, { recursive: true });
    },
  };
}

/**
 * Runs in a page, and makes the answers of the server and of workers come late and out of order.
 * @param {number} most
 */
function lag(most) {
  const late = () => new Promise((resolve) => setTimeout(resolve, Math.random() ** 3 * most));
  const [ask, post] = [fetch, Worker.prototype.postMessage];
  window.fetch = (...request) => ask(...request).finally(late);
  Worker.prototype.postMessage = function (message) {
    late().then(() => post.call(this, message));
  };
}

/** Starts the Chromium that `CHROMIUM` names, or else the one on the path. */
export async function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  assert.ok(executablePath, "install Chromium, or set CHROMIUM to its path");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  /** @type {string[]} */
  const faults = [];

  return {
    /**
     * Opens a link as a new person would, with nothing shared with any other page.
     * @param {string} link
     * @param {import("playwright-core").BrowserContextOptions} device
     */
    async visit(link, device = DESKTOP) {
      const context = await browser.newContext(device);
      context.setDefaultTimeout(20_000);
      if (LAG) await context.addInitScript(lag, LAG);
      context.on("request", (request) => {
        const { origin } = new URL(request.url());
        if (origin !== new URL(link).origin) faults.push(`a request to ${origin}`);
      });
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("console", (message) => {
        if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
      });
      await page.goto(link);
      return page;
    },

    /**
     * Saves a picture for the docs, of pages side by side.
     * @param {string} name
     * @param {import("playwright-core").Page[]} pages Of one height.
     */
    async picture(name, pages) {
      const shots = await Promise.all(pages.map((page) => page.screenshot({ animations: "disabled" })));
      const images = shots.map((shot) => `<img src="data:image/png;base64,${shot.toString("base64")}">`);
      const sheet = await browser.newPage({ viewport: { width: 2000, height: 1000 } });
      await sheet.setContent(`<style>body { display: inline-flex; gap: 24px; margin: 0 }
        img { height: ${pages[0].viewportSize()?.height}px; border: 2px solid #8886; border-radius: 18px }
        </style>${images.join("")}`);
      const path = fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));
      await sheet.locator("body").screenshot({ path, omitBackground: true });
    },

    /** Fails if any page threw, broke its content security policy or reached for another site. */
    async close() {
      await browser.close();
      assert.deepEqual(faults, []);
    },
  };
}

/**
 * @param {import("playwright-core").Page | import("playwright-core").Locator} within
 * @param {string} name
 */
export const button = (within, name) => within.getByRole("button", { name, exact: true });

/**
 * Waits for some words to be in view.
 * @param {import("playwright-core").Page | import("playwright-core").Locator} within
 * @param {string | RegExp} words
 */
export const sees = (within, words) => within.getByText(words).filter({ visible: true }).first().waitFor();
