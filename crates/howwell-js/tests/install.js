// The package as users get it: packed, then installed in an empty folder.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../../", import.meta.url));
export const BINARY = process.env.HOWWELL ?? join(REPOSITORY, "target/debug/howwell");

export const folder = mkdtempSync(join(tmpdir(), "howwell-npm-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const npm = (...words) => execFileSync("npm", [...words, "--silent"], { cwd: folder, encoding: "utf8" });
const tarball = join(folder, npm("pack", join(REPOSITORY, "target/js")).trim());
npm("install", "--prefix", folder, "--offline", "--no-audit", tarball);

export const packedBytes = statSync(tarball).size;

writeFileSync(join(folder, "user.mjs"), 'export * from "howwell";');
export const howwell = await import(pathToFileURL(join(folder, "user.mjs")).href);
