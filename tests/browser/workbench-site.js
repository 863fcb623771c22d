// Serves the built site as a plain web host would, from a sub-path and with no headers of its own.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname } from "node:path";

export const SITE = new URL("../../target/site/", import.meta.url);

const FOLDER = "/some/one/dice/";
/** @type {Record<string, string>} */
const MEDIA = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function host() {
  await readFile(new URL("index.html", SITE)).catch(() => {
    throw new Error("build the site first: cargo xtask site");
  });
  const server = createServer(async ({ url = "" }, response) => {
    const name = url === FOLDER ? "index.html" : basename(url);
    const body = url.startsWith(FOLDER) && (await readFile(new URL(name, SITE)).catch(() => false));
    response.writeHead(body ? 200 : 404, { "content-type": MEDIA[extname(name)] ?? "application/octet-stream" });
    response.end(body || undefined);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    address: `http://127.0.0.1:${port}${FOLDER}`,
    async stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
