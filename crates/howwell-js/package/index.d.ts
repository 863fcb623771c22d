import type * as Types from "./types.js";
import type { Answer, Odds, Points, Request, Roll, Told, Value } from "./types.js";

export type * from "./types.js";

/** What one question may spend. Past either, it throws an error of kind `limit`. */
export interface Limits {
  /** Time to answer in. Default: 60. */
  seconds?: number;
  /** Memory for states and chances. Default: 2³⁰. */
  bytes?: number;
}

/** The fields of an error, as `batch` and HTTP give them. */
export type Fault = Types.Error;

/** What every function here throws. `JSON.stringify` gives its {@link Fault}. */
export interface HowwellError extends Omit<Fault, "message">, Error {}
export declare class HowwellError {
  constructor(fault: Fault);
}

/** Rolls a move. The arrays and objects within the answer are frozen. */
export function roll(request: Request & { audience: "players" }, limits?: Limits): Told;
export function roll(request: Request & { times: number }, limits?: Limits): Odds;
export function roll(request: Request, limits?: Limits): Roll;

/** Rolls one die, with faces from 1 to `sides`. */
export type Roller = (sides: number) => Value | PromiseLike<Value>;

/** Rolls a move with the host's dice, asking for each in the order that the rule rolls them. */
export function rollWith(request: Request & { audience: "players" }, die: Roller, limits?: Limits): Promise<Told>;
export function rollWith(request: Request, die: Roller, limits?: Limits): Promise<Roll>;

/** One roll of a prepared check. It is frozen. */
export interface Outcome {
  /** The side that came up on each die, in the order rolled. */
  readonly faces: readonly number[];
  /** Every result, and every reading of the grade. */
  readonly results: Roll["results"];
}

/** Sets a move's inputs, to roll it many times. With a `seed`, the whole run of rolls can be replayed. */
export function prepare(request: Request, limits?: Limits): { roll(): Outcome };

/** The chance of each result. Where an input is swept, ask for `odds<Points>`. */
export function odds<A extends Odds | Points = Odds>(request: Request, limits?: Limits): A;

/** A move's Resolution Table. For a rulebook's own tables, ask for `table<WrittenTables>`. */
export function table<A extends Types.Table | Types.WrittenTables = Types.Table>(request: Request, limits?: Limits): A;

/** Moves side by side. */
export function compare(request: Request, limits?: Limits): Types.Comparison;

/** The nearest check of another rulebook. */
export function convert(request: Request, limits?: Limits): Types.Conversion;

/** The first point of a sweep that gives what is wanted. */
export function find(request: Request, limits?: Limits): Types.Found;

/** Every rulebook, or the one named, with its moves and inputs. */
export function list(request?: Request, limits?: Limits): Types.Shelf;

/** A rulebook's text. */
export function show(request: Request, limits?: Limits): Types.RuleText;

/** Runs a rulebook's `expect` lines. */
export function test(request: Request, limits?: Limits): Types.TestReport;

/** What looks wrong in a rulebook. */
export function lint(request: Request, limits?: Limits): Types.LintReport;

/** Answers a request by its `verb`. */
export function answer(request: Request, limits?: Limits): Answer;

/**
 * Adds a rulebook that requests, commands and other rulebooks can name, or replaces the one of that name.
 * If the text has a mistake, it throws and changes nothing.
 */
export function load(name: string, text: string, limits?: Limits): Types.RulebookInfo;

/** The request that a one-line command such as `foresight score=17 ef=4` makes. */
export function parse(line: string): Request;

/** An answer or an error, with its wording as plain text of under 2,000 characters. */
export interface Reply {
  /** For everyone. Of a hidden roll, it says only what the players may be told. */
  text: string;
  /** For the GM alone. */
  gmText: string;
  answer?: Answer;
  error?: HowwellError;
}

/** Answers a one-line command or a request for a chat. A mistake is worded, not thrown. */
export function chat(question: string | Request, limits?: Limits): Reply;
