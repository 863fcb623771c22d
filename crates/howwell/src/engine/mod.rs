//! The one door: a [`Request`] goes in and an [`Answer`] comes out.

mod expectations;
mod library;
mod shelf;
mod tools;

use library::Library;
pub(crate) use shelf::example;

use crate::analysis::{self, Hoard};
use crate::answer::{Points, RuleText};
use crate::question::{Options, Question};
use crate::sources::Sources;
use crate::{
    Answer, Audience, Budget, Check, Dice, Error, Request, Result, Rulebook, Sweep, Value, Verb,
};

/// Answers requests, remembering the rulebooks that it has loaded.
///
/// ```
/// use howwell::{Answer, Engine, Request, Verb};
///
/// let mut request = Request::new(Verb::Roll, "foresight").input("score", 17).input("mod", "hard");
/// request.dice = Some(vec![23.into()]);
/// let Answer::Roll(roll) = Engine::new()?.answer(&request)? else { unreachable!() };
/// assert_eq!(roll.results.get("grade").unwrap(), &"QR3");
/// # Ok::<(), howwell::Error>(())
/// ```
pub struct Engine {
    /// What each question may spend.
    pub budget: Budget,
    library: Library,
    /// Draws the seed of each roll that is given none.
    seeds: Dice,
}

impl Engine {
    /// An engine with the built-in rulebooks, whose dice are seeded by the operating system.
    #[cfg(feature = "system-dice")]
    pub fn new() -> Result<Self> {
        Dice::new().map(Self::with_seeds)
    }

    /// An engine whose dice are seeded by the caller, who should use a secure source.
    pub fn from_entropy(entropy: [u8; 32]) -> Self {
        Self::with_seeds(Dice::from_entropy(entropy))
    }

    fn with_seeds(seeds: Dice) -> Self {
        Self { budget: Budget::default(), library: Library::new(crate::sources::NoFiles), seeds }
    }

    /// Lets the engine read rule files. Without this it refuses every path.
    #[must_use]
    pub fn with_sources(self, sources: impl Sources + 'static) -> Self {
        Self { library: Library::new(sources), ..self }
    }

    /// Answers any request. A sweep is gathered whole: see [`Engine::sweep`] to stream one.
    pub fn answer(&mut self, request: &Request) -> Result<Answer> {
        match request.verb {
            Verb::Roll => self.roll(request),
            Verb::Odds => self.odds(request),
            Verb::List => self.shelf(request).map(Answer::List),
            Verb::Show => self.show(request).map(Answer::Show),
            Verb::Test => Ok(Answer::Test(self.rulebook(request)?.test(&self.budget))),
            Verb::Table if request.as_written => self.written(request).map(Answer::Written),
            Verb::Table => Ok(Answer::Table(Box::new(analysis::table(self.subject(request)?)?))),
            Verb::Compare => self.compare(request).map(Answer::Compare),
            Verb::Convert => Ok(Answer::Convert(Box::new(self.convert(request)?))),
            Verb::Find => Ok(Answer::Find(Box::new(self.find(request)?))),
            Verb::Lint => self.lint(request).map(Answer::Lint),
        }
    }

    /// The rulebook, file or dice expression that a request is about.
    pub fn rulebook(&mut self, request: &Request) -> Result<Rulebook> {
        Ok(self.library.open(request, &self.budget)?.0.rulebook.clone())
    }

    /// The request's move with its inputs set, to roll many times.
    pub fn prepare(&mut self, request: &Request) -> Result<Check> {
        Check::of(self.unread(request)?)
    }

    /// The points of an `odds` request, to be solved one at a time or on several threads.
    pub fn sweep(&mut self, request: &Request) -> Result<Sweep> {
        if request.dice.is_some() || request.times.is_some() {
            return Err(Error::input("odds are over every roll, and take no `dice` or `times`")
                .hint("use `roll`"));
        }
        Sweep::new(self.unread(request)?)
    }

    /// A question that gives every reading. Terms change nothing there, but must still be sound.
    fn unread(&mut self, request: &Request) -> Result<Question> {
        let (question, _) = self.question(request)?;
        if request.stake.is_some() || request.paid.is_some() || request.of.is_some() {
            question.terms(request)?;
        }
        Ok(question)
    }

    fn question(&mut self, request: &Request) -> Result<(Question, &mut crate::roll::Bands)> {
        let (entry, name) = self.library.open(request, &self.budget)?;
        let id = entry.rulebook.find(name.as_deref())?;
        let options = Options::of(request);
        let question =
            Question::new(entry.rulebook.clone(), id, &request.inputs, options, &self.budget)?;
        Ok((question, &mut entry.bands))
    }

    fn roll(&mut self, request: &Request) -> Result<Answer> {
        let seed = match (&request.seed, &request.dice) {
            (Some(_), Some(_)) => {
                return Err(Error::input("a roll takes `dice` or a `seed`, not both"));
            }
            (Some(seed @ (Value::Text(_) | Value::Number(_))), _) => Some(seed.to_string()),
            (Some(_), _) => return Err(Error::input("a seed is a whole number or text")),
            (None, dice) => dice.is_none().then(|| self.seeds.fresh_seed()),
        };
        let is_for_players = request.audience == Audience::Players;
        if let Some(plays) = request.times {
            let seed = seed.filter(|_| !request.hidden && !is_for_players);
            let seed = seed.ok_or_else(|| Error::input("a tally rolls its own dice in the open: `times` goes with neither `dice` nor `hidden`"))?;
            return Ok(Answer::Odds(Box::new(self.prepare(request)?.tally(plays, &seed)?)));
        }
        let (question, bands) = self.question(request)?;
        let roll = question.roll(request, seed, bands)?;
        Ok(if is_for_players {
            Answer::Told(roll.for_players())
        } else {
            Answer::Roll(Box::new(roll))
        })
    }

    fn odds(&mut self, request: &Request) -> Result<Answer> {
        let sweep = self.sweep(request)?;
        let swept = sweep.swept();
        if swept.is_empty() {
            return Ok(Answer::Odds(Box::new(sweep.solver().point(0)?)));
        }
        Ok(Answer::Sweep(Points { swept, points: Hoard::new(&self.budget).gather(&sweep)? }))
    }

    fn show(&mut self, request: &Request) -> Result<RuleText> {
        let program = self.rulebook(request)?.program;
        let mut source = program.files[0].text.clone();
        let imports = &program.book.imports;
        for (nth, (name, file)) in imports.iter().enumerate().filter(|_| request.whole) {
            if imports[..nth].iter().any(|(earlier, _)| earlier == name) {
                return Err(Error::rules(format!(
                    "two different files are brought in as `{name}`"
                ))
                .hint("rename one"));
            }
            source += &format!(
                "\n{}{name}\"\n{}",
                crate::compile::INCLUDED,
                program.files[*file as usize].text
            );
        }
        Ok(RuleText { name: program.book.name.clone(), source })
    }
}
