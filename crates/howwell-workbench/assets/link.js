// A bench as the part of an address after `#`, which browsers send to no server.

import { checked } from "./bench.js";

/** Starts every link, so that a later format can be told from this one. */
const FORMAT = "1.";
/** Bytes that a link may unpack to: two rule files at their limit, and their forms. */
const UNPACKED = 3 << 20;

/** @param {import("./bench.js").Bench} bench */
export async function pack(bench) {
  const sides = bench.sides.map((side) => ({ ...side, edited: undefined }));
  const json = new Blob([JSON.stringify({ ...bench, sides })]).stream();
  const packed = await new Response(json.pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return FORMAT + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} link */
export async function unpack(link) {
  if (!link.startsWith(FORMAT)) throw new Error("This link is not one that this workbench can read.");
  let size = 0;
  const limited = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > UNPACKED) throw new Error("too large");
      stream.enqueue(chunk);
    },
  });
  try {
    const base64 = link.slice(FORMAT.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = new Blob([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))]).stream();
    const bench = checked(await new Response(packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limited)).json());
    bench.sides.forEach((side) => delete side.edited);
    return bench;
  } catch {
    throw new Error(size > UNPACKED ? `A link may hold at most ${UNPACKED >> 20} MB.` : "This link is damaged or was cut short.");
  }
}
