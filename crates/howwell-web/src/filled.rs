//! What has been typed into a form, and the request that it makes.

use howwell::answer::{InputInfo, MoveInfo};
use howwell::{Fields, Request, Value, Verb};
use howwell_view::words;

/// Whose input a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    /// The roller's, and the move's own.
    First,
    /// Those after `vs`.
    Second,
}

impl Party {
    /// The name of the field for one of this party's inputs.
    pub fn field(self, input: &str) -> String {
        self.prefix().to_owned() + &input.to_lowercase()
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::First => "in.",
            Self::Second => "vs.",
        }
    }

    fn owns(self, field: &str) -> bool {
        field.starts_with(self.prefix())
    }
}

/// A form's fields by name: `move`, `in.INPUT`, `vs.INPUT`, `stake`, `of`, `paid`, `dice`, and any
/// that the page adds. Collect it from pairs of strings. A blank field counts as not given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filled(Vec<(String, String)>);

impl<N: Into<String>, V: Into<String>> FromIterator<(N, V)> for Filled {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect())
    }
}

impl Filled {
    /// What a field holds, unless it is blank.
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(field, _)| field == name)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// Fills a field, in place of what it held.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.0.retain(|(field, _)| field != name);
        self.0.push((name.into(), value.into()));
    }

    /// Fills in a request's move, inputs, `stake`, `of` and `paid`, and empties every other input.
    pub fn load(&mut self, request: &Request) {
        self.0.retain(|(field, _)| !Party::First.owns(field) && !Party::Second.owns(field));
        self.load_party(Party::First, &request.inputs);
        self.set("move", &request.target);
        self.set("stake", request.stake.clone().unwrap_or_default());
        self.set("of", request.of.as_ref().map(Value::to_string).unwrap_or_default());
        self.set("paid", request.paid.clone().unwrap_or_default());
    }

    fn load_party(&mut self, party: Party, inputs: &Fields<Value>) {
        for (name, value) in inputs.iter() {
            let field = party.field(name);
            match value {
                Value::Record(theirs) => self.load_party(Party::Second, theirs),
                Value::List(several) => self.set(&field, words::joined(several, ", ")),
                Value::None => {}
                one => self.set(&field, one.to_string()),
            }
        }
    }

    /// Whether any of the second party's inputs is given.
    pub fn has_second_side(&self) -> bool {
        self.0.iter().any(|(field, _)| Party::Second.owns(field) && self.get(field).is_some())
    }

    /// Hands the first party's inputs to the second, for a move made against a known result.
    pub fn change_sides(&mut self) {
        self.0.retain(|(field, _)| !Party::Second.owns(field));
        for (field, _) in self.0.iter_mut().filter(|(field, _)| Party::First.owns(field)) {
            *field = field.replacen(Party::First.prefix(), Party::Second.prefix(), 1);
        }
    }

    /// The request that the form makes. Its `move` is that field as it stands, and `made` is the
    /// move that the form was for, or none for a dice expression. Only a roll gets a stake or dice.
    pub fn request(&self, verb: Verb, made: Option<&MoveInfo>) -> Request {
        let mut request = Request::new(verb, self.get("move").unwrap_or_default());
        if let Some(made) = made {
            request.inputs = self.party(Party::First, &made.inputs);
            if !made.vs.is_empty() {
                request.inputs.push("vs", self.party(Party::Second, &made.vs));
            }
        }
        if verb == Verb::Roll {
            request.stake = self.get("stake").map(Into::into);
            request.of = self.get("of").map(Into::into);
            request.paid = self.get("paid").map(Into::into);
            request.dice = self.get("dice").map(|dice| tokens(dice).map(Value::from).collect());
        }
        request
    }

    fn party(&self, party: Party, inputs: &[InputInfo]) -> Fields<Value> {
        let given = inputs.iter().filter_map(|input| {
            let typed = self.get(&party.field(&input.name))?;
            let several = Some(terms(typed, |text| is_word(input, text)))
                .filter(|terms| input.repeatable && terms.len() > 1);
            Some((input.name.clone(), several.map_or_else(|| typed.into(), Value::from)))
        });
        given.collect()
    }
}

fn tokens(typed: &str) -> impl Iterator<Item = &str> {
    let between = |c: char| c.is_whitespace() || matches!(c, ',' | '，' | ';');
    typed.split(between).filter(|token| !token.is_empty())
}

fn is_word(input: &InputInfo, typed: &str) -> bool {
    input.words.names().any(|word| howwell::typed::same(typed, word))
}

/// The values in text such as `-2 +1`, `-2+1` or `very hard, + 1`. Words run on up to a comma, and
/// one that the input knows keeps a number that is part of it, as in `tier-2`.
fn terms(typed: &str, is_word: impl Fn(&str) -> bool) -> Vec<String> {
    let is_sign = |c: char| matches!(c, '+' | '-' | '−' | '–' | '＋' | '－');
    let mut terms = Vec::new();
    for piece in typed.split([',', '，', ';']) {
        let mut term = String::new();
        for (at, c) in piece.char_indices() {
            let so_far = term.trim_end();
            let spaced = so_far.len() < term.len();
            let after_number = so_far.ends_with(char::is_numeric);
            let after_word = so_far.ends_with(char::is_alphabetic);
            let rest = &piece[at + c.len_utf8()..];
            let signs_number = is_sign(c) && rest.trim_start().starts_with(char::is_numeric);
            let starts_next = (signs_number && (after_number || after_word))
                || (spaced && after_number && c.is_alphanumeric())
                || (spaced && after_word && c.is_numeric());
            let figures = || rest.split(|c: char| !c.is_numeric()).next().unwrap_or_default();
            if starts_next && !(after_word && is_word(&format!("{term}{c}{}", figures()))) {
                terms.push(std::mem::take(&mut term));
            }
            term.push(c);
        }
        terms.push(term);
    }
    terms.iter().map(|term| term.trim().to_owned()).filter(|term| !term.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn modifiers_come_apart_as_people_type_them() {
        let typed: [(&str, &[&str]); 8] = [
            ("-2 +1", &["-2", "+1"]),
            ("−2+1", &["−2", "+1"]),
            ("2 1, 3,", &["2", "1", "3"]),
            ("very hard + 1", &["very hard", "+ 1"]),
            ("-1 very-hard, easy", &["-1", "very-hard", "easy"]),
            ("- 2", &["- 2"]),
            ("tier-2 +1, tier-3", &["tier-2", "+1", "tier", "-3"]),
            ("-3..-1", &["-3..-1"]),
        ];
        for (text, expected) in typed {
            assert_eq!(super::terms(text, |word| word == "tier-2"), expected, "{text}");
        }
    }
}
