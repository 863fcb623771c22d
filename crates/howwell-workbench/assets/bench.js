// What is on the bench: all that a link or a draft holds.

/** @typedef {Record<string, string>} Fields */
/** @typedef {"odds" | "table" | "roll"} View */

/**
 * @typedef {object} Side
 * @property {string} [book] A built-in rulebook's name, until its text is edited.
 * @property {string} [source] Rule text.
 * @property {boolean} [edited] Whether the text was typed here, and so is worth a draft.
 * @property {Partial<Record<View, Fields>>} forms What has been typed into each view's form.
 */

/**
 * @typedef {object} Bench
 * @property {Side[]} sides One, or two to compare.
 * @property {number} active The side that is edited, tabled and rolled.
 * @property {View} view
 * @property {Fields} options Which chart is shown, and whether chances are fractions.
 */

/** @type {View[]} */
const VIEWS = ["odds", "table", "roll"];

/** What a first visit shows. */
export const welcome = () => checked({ sides: [{ book: "foresight" }] });

/**
 * A bench made of only those parts of outside data that have the right shape.
 * @param {any} data
 * @returns {Bench}
 */
export function checked(data) {
  if (!Array.isArray(data?.sides) || data.sides.length === 0) throw new Error("it has no rules");
  const view = VIEWS.find((known) => known === data.view) ?? "odds";
  const sides = data.sides.slice(0, 2).map(side);
  return { sides, active: data.active === 1 ? sides.length - 1 : 0, view, options: fields(data.options) };
}

/**
 * @param {any} data
 * @returns {Side}
 */
function side(data) {
  const given = VIEWS.filter((view) => data?.forms?.[view]);
  const forms = Object.fromEntries(given.map((view) => [view, fields(data.forms[view])]));
  if (typeof data?.source === "string") return { source: data.source, edited: data.edited === true, forms };
  if (typeof data?.book === "string") return { book: data.book, forms };
  throw new Error("it has no rules");
}

/**
 * @param {unknown} data
 * @returns {Fields}
 */
function fields(data) {
  return Object.fromEntries(Object.entries(data ?? {}).filter(([, value]) => typeof value === "string"));
}

/**
 * The places of the sides that the view shows: the odds compare them all.
 * @param {Bench} bench
 */
export const inView = (bench) => (bench.view === "odds" ? [...bench.sides.keys()] : [bench.active]);

/**
 * A question about what the view shows. A view that has no form yet starts from the odds' form.
 * @param {Bench} bench
 * @param {string} part
 * @returns {import("./engine.js").Ask}
 */
export function about(bench, part) {
  const { view, options } = bench;
  const sides = inView(bench).map((at) => {
    const { book, source, forms } = bench.sides[at];
    return { book, source, fields: forms[view] ?? { ...forms.odds, fresh: "yes" } };
  });
  return { part, view, sides, options };
}
