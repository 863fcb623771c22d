// Fresh seeds, in the form that the engine gives its own.

const DIGITS = 16;
const HEX = new TextEncoder().encode("0123456789abcdef");

/** The system is asked for many seeds at a time, because each asking is slow. */
const stock = new Uint8Array(DIGITS * 1024);
let used = stock.length;

export function freshSeed() {
  if (used === stock.length) {
    crypto.getRandomValues(stock);
    for (let at = 0; at < stock.length; at++) stock[at] = HEX[stock[at] % HEX.length];
    used = 0;
  }
  const [s, at] = [stock, used];
  used += DIGITS;
  return String.fromCharCode(
    s[at], s[at + 1], s[at + 2], s[at + 3], s[at + 4], s[at + 5], s[at + 6], s[at + 7],
    s[at + 8], s[at + 9], s[at + 10], s[at + 11], s[at + 12], s[at + 13], s[at + 14], s[at + 15],
  );
}
