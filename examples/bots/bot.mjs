// A dice bot for any rulebook. Type a message such as: !foresight score=17 ef=4

import { createInterface } from "node:readline";
import { chat } from "howwell";

for await (const message of createInterface(process.stdin)) {
  if (!message.startsWith("!")) continue;
  const { text, gmText } = chat(message.slice(1), { seconds: 2 });
  console.log(text);
  if (gmText !== text) console.error(gmText); // A hidden roll: whisper the truth to the GM.
}
