//! Plays a move and a plain statement of its rule with the same dice, and compares them.

use std::collections::HashMap;

use howwell::{Check, Dice, Fields, Outcome, Rulebook, Value};

use crate::common::built_in;

/// Rolls a die with this many sides.
pub type Roll<'a> = &'a mut dyn FnMut(i64) -> i64;
pub type Inputs<'a> = &'a [(&'a str, i64)];
pub type Results = Vec<(&'static str, Value)>;

pub struct Game(Rulebook);

/// A move with its inputs set, and its name for when it is wrong.
pub struct Trial {
    check: Check,
    name: String,
}

impl Game {
    pub fn new(name: &str) -> Self {
        Self(built_in(name))
    }

    pub fn check(&self, inputs: Inputs) -> Trial {
        self.trial("check", fields(inputs))
    }

    pub fn oppose(&self, first: Inputs, second: Inputs) -> Trial {
        self.trial("oppose", fields(first).with("vs", fields(second)))
    }

    /// Holds `oppose` to `winner` for every pair of grades, with one side or both given as a grade.
    /// `winner` is given the grades' places in `grades`.
    pub fn by_grades(
        &self,
        grades: &[&'static str],
        winner: impl Fn(usize, usize) -> Results,
        (inputs, rule): (Inputs, impl Fn(Roll) -> &'static str),
    ) {
        let given = |place: usize| Fields::new().with("grade", grades[place]);
        let rolled = |d: Roll| {
            let grade = rule(d);
            grades.iter().position(|&known| known == grade).unwrap()
        };
        for a in 0..grades.len() {
            for b in 0..grades.len() {
                self.trial("oppose", given(a).with("vs", given(b))).every_roll(|_| winner(a, b));
            }
            self.trial("oppose", given(a).with("vs", fields(inputs)))
                .sample(200, |d| winner(a, rolled(d)));
            self.trial("oppose", fields(inputs).with("vs", given(a)))
                .sample(200, |d| winner(rolled(d), a));
        }
    }

    fn trial(&self, name: &str, inputs: Fields<Value>) -> Trial {
        let given = inputs.iter().map(|(name, value)| (&name[..], value.clone()));
        Trial { check: self.0.prepare(name, given).unwrap(), name: format!("{name} {inputs:?}") }
    }

    pub fn refuses(&self, input: &str, value: i64) {
        let error = self.0.prepare("check", [(input, value)]).unwrap_err();
        assert_eq!(error.kind, howwell::ErrorKind::Input);
    }
}

fn fields(inputs: Inputs) -> Fields<Value> {
    inputs.iter().copied().collect()
}

impl Trial {
    /// Tries every roll, and holds the odds to what those rolls add up to.
    pub fn every_roll(&self, rule: impl Fn(Roll) -> Results) {
        let mut chances = HashMap::<(&str, Value), f64>::new();
        // An odometer of faces and sides. A die not yet on it starts at 1.
        let mut dice: Vec<(i64, i64)> = Vec::new();
        loop {
            let mut rolled = 0;
            let results = rule(&mut |sides| {
                dice.extend((rolled == dice.len()).then_some((1, sides)));
                rolled += 1;
                dice[rolled - 1].0
            });
            self.agree(&dice, &results);
            let chance: f64 = dice.iter().map(|&(_, sides)| 1.0 / sides as f64).product();
            results.into_iter().for_each(|result| *chances.entry(result).or_default() += chance);

            while dice.pop_if(|(face, sides)| face == sides).is_some() {}
            let Some((face, _)) = dice.last_mut() else { break };
            *face += 1;
        }
        self.has_odds(chances);
    }

    /// Tries some seeded rolls, where there are too many to try them all.
    pub fn sample(&self, rolls: usize, rule: impl Fn(Roll) -> Results) {
        let mut source = Dice::seeded(&self.name);
        for _ in 0..rolls {
            let mut dice = Vec::new();
            let results = rule(&mut |sides| {
                dice.push((source.roll(sides as u32).into(), sides));
                dice[dice.len() - 1].0
            });
            self.agree(&dice, &results);
        }
    }

    pub fn has_odds<'a>(&self, chances: impl IntoIterator<Item = ((&'a str, Value), f64)>) {
        let odds = self.check.odds().unwrap();
        for ((result, value), expected) in chances {
            let got = odds.chance(result, value.clone());
            let is_close = (got - expected).abs() <= 1e-9 * expected + 1e-12;
            assert!(is_close, "{}: {result} {value} has chance {got}, not {expected}", self.name);
        }
    }

    fn agree(&self, dice: &[(i64, i64)], expected: &Results) {
        let faces: Vec<u32> = dice.iter().map(|&(face, _)| face as u32).collect();
        let got = self.check.read(&faces);
        let has = |got: &Outcome| expected.iter().all(|(name, value)| got.get(name) == Some(value));
        assert!(got.as_ref().is_ok_and(has), "{} {faces:?}: {got:?}, not {expected:?}", self.name);
    }
}

pub fn grade(name: &str) -> Results {
    vec![("grade", name.into())]
}

/// The side with the higher standing wins.
pub fn higher<T: Ord>(first: T, second: T) -> Results {
    let winner = ["Second", "Tie", "First"][(first.cmp(&second) as i8 + 1) as usize];
    vec![("winner", winner.into())]
}

/// The side with the lower standing wins, as with places among grades.
pub fn lower<T: Ord>(first: T, second: T) -> Results {
    higher(second, first)
}
