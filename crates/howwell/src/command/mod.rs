//! Questions as they are typed, for the command line and for one-line commands in chat.
//!
//! Values stay as they were typed: it is the engine that reads numbers, sweeps and names.

mod tools;

use clap::{Args, Parser, Subcommand};
pub use tools::{Convert, Find, Table};

use crate::typed::{same, truth};
use crate::{Audience, Error, Fields, Number, Request, Result, Value, Verb, limits};

/// The commands that ask the engine a question.
#[derive(Clone, Debug, Subcommand)]
pub enum Question {
    /// Roll a move, and say how well it went
    #[command(after_help = "For a move's inputs and examples: howwell roll MOVE --help")]
    Roll(Roll),
    /// Give the chance of each of a move's results
    #[command(after_help = "An input written as 1..20 or 0,4,8 is swept, with a row per value.\n\
                            For a move's inputs and examples: howwell odds MOVE --help")]
    Odds(Odds),
    /// Give the Resolution Table: the highest roll for each grade, or each grade's chance
    #[command(
        after_help = "With no inputs it is the rulebook's usual table. Sweep one or two for \
                            another, as in score=1..10."
    )]
    Table(Table),
    /// Set moves side by side, with their differences and where those are largest
    #[command(after_help = "The moves share the inputs. After `with` a move has its own, and is \
                            lined up by chance of success:\n  \
                            howwell compare MOVE MOVE skill=1..20\n  \
                            howwell compare MOVE skill=1..20 with MOVE level=0..12")]
    Compare(Odds),
    /// Give the check of another rulebook with the nearest chance of success
    Convert(Convert),
    /// Find the first value of a swept input that gives a wanted chance or mean
    Find(Find),
    /// Look for mistakes in a rulebook: holes, dead lines, reversals and cliffs
    Lint {
        /// A rulebook's name or a rule file
        rulebook: String,
        /// Also show the findings that the file allows
        #[arg(long)]
        all: bool,
    },
    /// List the rulebooks, a rulebook's moves, or a move's inputs
    List {
        /// RULEBOOK, RULEBOOK.MOVE or a rule file
        rulebook: Option<String>,
        /// Which of a file's moves
        #[arg(long = "move", value_name = "NAME", requires = "rulebook")]
        pick: Option<String>,
    },
    /// Print a rulebook's text, ready to save and edit
    Show {
        /// A rulebook's name or a rule file
        rulebook: String,
    },
    /// Run a rule file's `expect` lines, and show what differs
    Test {
        /// A rulebook's name or a rule file
        rulebook: String,
    },
}

/// A move with its inputs.
#[derive(Clone, Debug, Args)]
pub struct Move {
    /// RULEBOOK, RULEBOOK.MOVE, a rule file or dice such as 4d6kh3+1; then inputs as NAME=VALUE,
    /// with the second party's after `vs`
    #[arg(value_name = "MOVE", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
    /// Which of a file's moves
    #[arg(long = "move", value_name = "NAME")]
    pick: Option<String>,
    /// Whether the GM takes a call that the rule leaves open [default: no]
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    #[arg(num_args = 0..=1, default_missing_value = "yes")]
    call: Option<bool>,
    /// Give only these results
    #[arg(long, value_name = "RESULTS", value_delimiter = ',')]
    only: Vec<String>,
}

/// The arguments of `roll`.
#[derive(Clone, Debug, Args)]
pub struct Roll {
    #[command(flatten)]
    subject: Move,
    /// The one reading to give, such as time
    #[arg(long, value_name = "READING")]
    stake: Vec<String>,
    /// The estimate or maximum that the reading is a share of, such as "10 min"
    #[arg(long, value_name = "AMOUNT", allow_negative_numbers = true)]
    of: Option<String>,
    /// A reading that a penalty has already bought
    #[arg(long, value_name = "READING")]
    paid: Vec<String>,
    /// Real dice in the order rolled, such as 23,80; or `ask`, to be asked for each
    #[arg(long, value_name = "FACES", allow_hyphen_values = true)]
    dice: Vec<String>,
    /// A number or text; the same seed always gives the same dice
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    /// Also say what the players may be told
    #[arg(long)]
    hidden: bool,
    /// Who will see a hidden roll [default: gm]
    #[arg(long, value_name = "gm|players", value_parser = audience)]
    audience: Option<Audience>,
    /// Roll this many times and tally the results
    #[arg(long, value_name = "N")]
    times: Option<u64>,
}

/// The arguments of `odds`.
#[derive(Clone, Debug, Args)]
pub struct Odds {
    #[command(flatten)]
    subject: Move,
    /// Give fractions as well as decimals
    #[arg(long)]
    exact: bool,
}

impl Question {
    /// The question as the engine takes it.
    pub fn request(self) -> Result<Request> {
        match self {
            Self::Roll(roll) => roll.request(),
            Self::Odds(Odds { subject, exact }) => {
                Ok(Request { exact, ..subject.request(Verb::Odds)? })
            }
            Self::Table(table) => table.request(),
            Self::Compare(Odds { subject, exact }) => {
                Ok(Request { exact, ..subject.comparison()? })
            }
            Self::Convert(convert) => convert.request(),
            Self::Find(find) => find.request(),
            Self::Lint { rulebook, all } => {
                Ok(Request { all, ..Request::new(Verb::Lint, rulebook) })
            }
            Self::List { rulebook, pick } => {
                Ok(Request { pick, ..Request::new(Verb::List, rulebook.unwrap_or_default()) })
            }
            Self::Show { rulebook } => Ok(Request::new(Verb::Show, rulebook)),
            Self::Test { rulebook } => Ok(Request::new(Verb::Test, rulebook)),
        }
    }

    /// Whether the user wants to be asked for each die. The request then starts with no faces, so
    /// that each [`Error::needs`] names the next die.
    pub fn asks_for_dice(&self) -> bool {
        matches!(self, Self::Roll(roll) if roll.asks_for_dice())
    }
}

impl Roll {
    fn asks_for_dice(&self) -> bool {
        matches!(&self.dice[..], [only] if same(only, "ask"))
    }

    fn request(self) -> Result<Request> {
        let dice = match &self.dice[..] {
            [] => None,
            _ if self.asks_for_dice() => Some(Vec::new()),
            typed => Some(typed.iter().flat_map(|typed| faces(typed)).collect()),
        };
        Ok(Request {
            dice,
            seed: self.seed.map(Value::from),
            stake: once("stake", self.stake)?,
            of: self.of.map(Value::from),
            paid: once("paid", self.paid)?,
            hidden: self.hidden,
            audience: self.audience.unwrap_or_default(),
            times: self.times,
            ..self.subject.request(Verb::Roll)?
        })
    }
}

impl Move {
    /// A question about this move.
    pub fn request(self, verb: Verb) -> Result<Request> {
        let (target, inputs) = move_and_inputs(&self.words)?;
        let call = self.call.unwrap_or_default();
        Ok(Request { inputs, call, pick: self.pick, only: self.only, ..Request::new(verb, target) })
    }
}

/// The value of an option for which the last of several must not silently win.
fn once(option: &str, mut given: Vec<String>) -> Result<Option<String>> {
    if given.len() > 1 {
        let error = Error::input(format!("--{option} is given more than once"));
        return Err(error.hint("a roll has one stake, and one thing paid for"));
    }
    Ok(given.pop())
}

/// The faces in text such as `23,80` or `23 80`.
pub fn faces(typed: &str) -> impl Iterator<Item = Value> {
    let faces = typed.split(|c: char| c.is_whitespace() || matches!(c, ',' | '，'));
    faces.filter(|face| !face.is_empty()).map(Value::from)
}

fn yes_or_no(typed: &str) -> Result<bool, &'static str> {
    truth(&typed.into()).ok_or("say yes or no")
}

fn audience(typed: &str) -> Result<Audience, &'static str> {
    let known = [("gm", Audience::Gm), ("players", Audience::Players)];
    let named = known.into_iter().find(|(name, _)| same(typed, name));
    named.map(|(_, audience)| audience).ok_or("say gm or players")
}

const EQUALS: [char; 2] = ['=', '＝'];

/// Parts the words that name a move, which for dice may be several, from the inputs after them.
fn move_and_inputs(words: &[String]) -> Result<(String, Fields<Value>)> {
    let words = with_equals_joined(words);
    let is_vs = |word: &String| same(word.trim_end_matches('.'), "vs");
    let first_input = words.iter().position(|word| is_vs(word) || setting(word).is_some());
    let (target, settings) = words.split_at(first_input.unwrap_or(words.len()));
    let mut parties = settings.split(is_vs);
    let mut inputs = party(parties.next().unwrap_or_default())?;
    if let Some(theirs) = parties.next() {
        inputs.push("vs", party(theirs)?);
    }
    match parties.next() {
        Some(_) => Err(Error::input("`vs` is given twice, but a move has at most two parties")),
        None => Ok((target.join(" ").trim().into(), inputs)),
    }
}

/// Closes up `score = 17` and `score =17`.
fn with_equals_joined(words: &[String]) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for word in words {
        match joined.last_mut() {
            Some(name) if word.starts_with(EQUALS) && is_name(name) => name.push_str(word),
            _ => joined.push(word.clone()),
        }
    }
    joined
}

/// The name and value in `name=value`, which `d20==20` and `d20>=15` are not.
fn setting(word: &str) -> Option<(&str, &str)> {
    let (name, value) = word.split_once(EQUALS)?;
    (is_name(name.trim()) && !value.starts_with(EQUALS)).then(|| (name.trim(), value.trim()))
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && text.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

/// One party's inputs. A value may run over several words, as in `mod=very hard`.
fn party(words: &[String]) -> Result<Fields<Value>> {
    let mut inputs: Vec<(&str, String)> = Vec::new();
    for word in words {
        match (setting(word), inputs.last_mut()) {
            (Some((name, value)), _) => inputs.push((name, value.into())),
            (None, Some((_, value))) if value.parse::<Number>().is_err() => {
                value.push(' ');
                value.push_str(word);
            }
            (None, _) => {
                return Err(Error::input(format!("`{}` is not an input", word.trim()))
                    .hint("write each input as NAME=VALUE, and each option as --NAME"));
            }
        }
    }
    Ok(inputs.iter().map(|(name, value)| (*name, value.trim())).collect())
}

/// Keeps a word that takes dice away, as in `d20 -1d4`, from being read as an option.
pub fn protect(word: String) -> String {
    let die =
        word.strip_prefix('-').map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    if die.is_some_and(|die| die.starts_with(['d', 'D'])) { format!(" {word}") } else { word }
}

/// A one-line command.
#[derive(Parser)]
#[command(name = "howwell", no_binary_name = true, about = None, args_override_self = true)]
struct OneLine {
    #[command(subcommand)]
    question: Question,
}

/// Reads a one-line command. With no verb, it is a roll.
///
/// ```
/// # use howwell::{Request, Verb, command};
/// let request = command::parse(r#"foresight score=17 ef=4 --stake time --of "10 min""#)?;
/// assert_eq!((request.verb, &*request.target), (Verb::Roll, "foresight"));
/// assert_eq!(request.of, Some("10 min".into()));
/// # Ok::<(), howwell::Error>(())
/// ```
pub fn parse(line: &str) -> Result<Request> {
    limits::allow_request(line.len())?;
    let mut words = split(line)?;
    match words.first().map(|first| first.to_lowercase()) {
        None => return Err(Error::input("say what to roll").hint("`list` names the rulebooks")),
        Some(verb) if words.len() == 1 && matches!(&*verb, "help" | "--help" | "-h") => {
            words[0] = "list".into();
        }
        Some(verb) if verb == "help" || Question::has_subcommand(&verb) => words[0] = verb,
        _ => words.insert(0, "roll".into()),
    }
    match OneLine::try_parse_from(&words) {
        Ok(line) => line.question.request(),
        Err(error) => help_for_move(&words).ok_or_else(|| misuse(&error)),
    }
}

/// The `list` request that words such as `roll MOVE --help` amount to, if they name a move.
pub fn help_for_move(words: &[String]) -> Option<Request> {
    let is_help = |word: &&String| *word == "--help" || *word == "-h";
    words.iter().find(is_help)?;
    let line = OneLine::try_parse_from(words.iter().filter(|word| !is_help(word))).ok()?;
    let Request { verb, target, pick, .. } = line.question.request().ok()?;
    matches!(verb, Verb::Roll | Verb::Odds)
        .then(|| Request { pick, ..Request::new(Verb::List, target) })
}

/// What clap has to say, without its advice for a terminal. Help is given whole, as the message.
fn misuse(error: &clap::Error) -> Error {
    let text = error.to_string();
    let Some(text) = text.strip_prefix("error: ") else { return Error::input(text.trim_end()) };
    let message = text.split("\n\n").next().unwrap_or_default();
    let message = message.split_whitespace().collect::<Vec<_>>().join(" ");
    let tip = text.lines().find_map(|line| line.trim().strip_prefix("tip: "));
    let tip = tip.filter(|tip| !tip.starts_with("to pass"));
    Error::input(message).hint(tip.unwrap_or("add --help for what can be given"))
}

/// Splits at spaces outside quotes. Phones turn `"` into `“` and `--` into `—`, and those count.
fn split(line: &str) -> Result<Vec<String>> {
    const DOUBLE: &[char] = &['"', '“', '”', '„'];
    const SINGLE: &[char] = &['\'', '‘', '’'];
    let mut words = Vec::new();
    let mut chars = line.chars().peekable();
    while chars.peek().is_some() {
        let mut word = String::new();
        while let Some(c) = chars.next().filter(|c| !c.is_whitespace()) {
            let opens = word.is_empty() || word.ends_with(EQUALS);
            match [DOUBLE, SINGLE].into_iter().find(|quotes| opens && quotes.contains(&c)) {
                Some(quotes) => {
                    word.extend(std::iter::from_fn(|| chars.next_if(|c| !quotes.contains(c))));
                    chars.next().ok_or_else(|| Error::input("a quotation mark is never closed"))?;
                }
                None if c == '—' && word.is_empty() && chars.peek().is_some_and(starts_option) => {
                    word.push_str("--");
                }
                None => word.push(c),
            }
        }
        words.extend(Some(protect(word)).filter(|word| !word.is_empty()));
    }
    Ok(words)
}

fn starts_option(c: &char) -> bool {
    c.is_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::ErrorKind;

    fn read(line: &str) -> serde_json::Value {
        serde_json::to_value(parse(line).unwrap()).unwrap()
    }

    #[test]
    fn inputs_after_vs_are_the_second_partys() {
        assert_eq!(
            read("ODDS foresight.oppose sc=1..9 VS score=12 --only winner,gap --exact"),
            json!({"verb": "odds", "move": "foresight.oppose", "exact": true,
                   "inputs": {"sc": "1..9", "vs": {"score": "12"}}, "only": ["winner", "gap"]})
        );
    }

    #[test]
    fn dice_may_run_over_several_words() {
        for dice in ["4d6kh3 + 1", "4D6KL1 - 2", "d20 -2", "d20>=15", "d6==6", "2d6 == 7"] {
            assert_eq!(read(dice), json!({"verb": "roll", "move": dice}));
        }
        assert_eq!(parse("d20 -1d4").unwrap().target.replace(' ', ""), "d20-1d4");
    }

    #[test]
    fn values_may_be_spaced_or_repeated() {
        let request = parse("foresight score = 17 mod=very hard mod= −1 build=QR 2").unwrap();
        let typed = [("score", "17"), ("mod", "very hard"), ("mod", "−1"), ("build", "QR 2")];
        assert_eq!(request.inputs, typed.into_iter().collect());
    }

    #[test]
    fn a_phones_quotes_and_dashes_count() {
        assert_eq!(
            read("foresight sc=68 —stake time —of “10 min” --dice '23, 80' --call"),
            json!({"verb": "roll", "move": "foresight", "inputs": {"sc": "68"}, "stake": "time",
                   "of": "10 min", "dice": ["23", "80"], "call": true})
        );
    }

    #[test]
    fn faces_may_start_with_a_minus() {
        assert_eq!(read("3dF --dice -1,0,+")["dice"], json!(["-1", "0", "+"]));
    }

    #[test]
    fn help_for_a_move_lists_it() {
        assert_eq!(read("icore level=3 --help"), json!({"verb": "list", "move": "icore"}));
        assert_eq!(read("Help"), json!({"verb": "list"}));
    }

    #[test]
    fn slips_are_named() {
        let slips = [
            ("", "say what to roll"),
            ("foresight --paid time --paid yield --stake time", "more than once"),
            ("foresight sc=68 hidden", "`hidden` is not an input"),
            ("foresight --stak time", "--stake"),
            ("foresight vs sc=1 vs sc=2", "twice"),
            ("foresight --of \"10 min", "never closed"),
            ("icore --call maybe", "yes or no"),
        ];
        for (line, said) in slips {
            let error = parse(line).unwrap_err();
            assert_eq!(error.kind, ErrorKind::Input);
            assert!(error.to_string().contains(said), "{line}: {error}");
        }
    }
}
