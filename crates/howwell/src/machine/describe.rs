//! Values as people and other programs see them.

use super::{Machine, Shape, Val};
use crate::program::SymbolKind;
use crate::syntax::Fault;
use crate::syntax::ast::Piece;
use crate::{Error, Value};

impl Machine<'_> {
    pub fn export(&self, value: Val) -> Value {
        match value.shape() {
            Shape::Bool(yes) => yes.into(),
            Shape::Symbol(symbol) => self.program.symbols.name(symbol).clone().into(),
            Shape::Table(index) => self.program.tables[index as usize].name.clone().into(),
            Shape::List(_) => {
                Value::List(self.heap.parts(value).iter().map(|&v| self.export(v)).collect())
            }
            Shape::Record(_) => {
                let fields = self.heap.fields(value).unwrap_or_default().iter();
                let named = fields.filter_map(|&[name, v]| {
                    Some((self.program.text(name)?.clone(), self.export(v)))
                });
                Value::Record(named.collect())
            }
            _ => self.heap.as_number(value).map_or(Value::None, Value::Number),
        }
    }

    /// Such as "the grade Superb".
    pub fn describe(&self, value: Val) -> String {
        let kind = match value.shape() {
            Shape::Bool(_) | Shape::None => "",
            Shape::List(_) => "the list ",
            Shape::Record(_) => "the record ",
            Shape::Table(_) => "the table ",
            Shape::Symbol(symbol) => match self.program.symbols.kind(symbol) {
                SymbolKind::Text => "the text ",
                SymbolKind::Outcome => "the outcome ",
                SymbolKind::Grade { .. } => "the grade ",
            },
            _ => "the number ",
        };
        [kind, crate::error::shortened(&self.export(value).to_string())].concat()
    }

    /// The rule met a value of the wrong sort. If it is `none`, what is missing is an input.
    #[cold]
    pub fn mismatch(&self, wanted: &str, got: Val) -> Fault {
        if got == Val::NONE {
            let error = Error::input(format!("the rule needs {wanted} here that was not given"));
            return error.hint("give the input that it comes from, or a whole check in place of a grade; or fill in the table's empty cell").into();
        }
        Error::rules(format!("this needs {wanted}, but got {}", self.describe(got))).into()
    }

    /// Fills in a note or a message.
    pub fn fill(&self, pieces: &[Piece], values: impl IntoIterator<Item = Val>) -> String {
        let mut values = values.into_iter();
        let mut text = String::new();
        for piece in pieces {
            match piece {
                Piece::Text(words) => text += words,
                Piece::Value { signed } => {
                    let value = values.next().unwrap_or(Val::NONE);
                    if *signed && self.order(value, Val::ZERO).is_ok_and(|order| order.is_ge()) {
                        text.push('+');
                    }
                    text.extend(self.export(value).to_string().chars().take(400));
                }
            }
        }
        text
    }
}
