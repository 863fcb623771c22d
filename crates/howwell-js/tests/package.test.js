// Run `cargo xtask js` and `cargo build` first. The parts share one process, and so one install.

import "./parts/node.js";
import "./parts/users.js";
import "./parts/browser.js";
