// The entry point for browsers and their workers.

import fetchEngine from "./engine.js";

await fetchEngine();

export * from "./api.js";
