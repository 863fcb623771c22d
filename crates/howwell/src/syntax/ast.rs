//! The syntax tree.

use super::Span;
use crate::{ErrorKind, Name, Number};

/// A name, a quoted text or a table's cell, as written.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub text: Name,
    pub span: Span,
}

/// Everything that one file declares.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub title: Option<Name>,
    pub about: Option<Name>,
    pub credit: Option<Name>,
    pub rulings: Vec<Name>,
    pub extends: Option<Import>,
    pub uses: Vec<Import>,
    pub outcomes: Vec<Word>,
    pub tables: Vec<Table>,
    pub changes: Vec<Table>,
    pub measures: Vec<Measure>,
    pub disguise: Option<Word>,
    pub retries: Option<(Word, Option<Word>)>,
    pub constants: Vec<(Word, Expr)>,
    pub functions: Vec<Function>,
    pub expectations: Vec<Expectation>,
    pub allowances: Vec<Allowance>,
}

/// What follows `use` or `extends`.
#[derive(Clone, Debug)]
pub(crate) struct Import {
    pub target: Word,
    pub is_path: bool,
    pub alias: Option<Word>,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub name: Word,
    /// The spreadsheet that holds the rows, if the rule file does not.
    pub sheet: Option<Word>,
    /// The header, then the other rows.
    pub rows: Vec<Vec<Word>>,
}

/// A column of the grades that is a stake or a reading.
#[derive(Clone, Debug)]
pub(crate) struct Measure {
    pub name: Word,
    pub about: Name,
    pub is_stake: bool,
}

/// A `fn` or a `move`.
#[derive(Clone, Debug)]
pub(crate) struct Function {
    pub name: Word,
    pub is_move: bool,
    pub params: Vec<Param>,
    pub about: Name,
    pub read_for: Option<Word>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct Param {
    pub name: Word,
    pub kind: Option<Kind>,
    pub default: Option<Expr>,
    pub min: Option<Expr>,
    pub max: Option<Expr>,
    pub words: Option<Expr>,
    pub usual: Option<Expr>,
    pub optional: bool,
    pub adds_up: bool,
    pub instead_of: Vec<Word>,
    pub about: Name,
}

impl Param {
    pub fn named(name: Word) -> Self {
        Self {
            name,
            kind: None,
            default: None,
            min: None,
            max: None,
            words: None,
            usual: None,
            optional: false,
            adds_up: false,
            instead_of: Vec::new(),
            about: Name::default(),
        }
    }

    /// Whether leaving it out leaves it `none`.
    pub fn is_optional(&self) -> bool {
        self.default.is_none() && (self.optional || !self.instead_of.is_empty())
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Whole,
    Number,
    Percent,
    YesNo,
    Grade,
    OneOf(Expr),
    /// A move that is given with its inputs, to be rolled when the rule says.
    Check(Path),
}

/// `check`, or `RULEBOOK.check`.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub module: Option<Word>,
    pub name: Word,
}

#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub span: Span,
    pub subject: Expr,
    pub faces: Vec<Name>,
    pub call: bool,
    pub gives: Expr,
    pub chance: Option<Expr>,
}

/// A lint finding that the author intends.
#[derive(Clone, Debug)]
pub(crate) struct Allowance {
    pub finding: Word,
    pub subject: Option<Word>,
    pub reason: Name,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Number(Number),
    Text(Name),
    Bool(bool),
    None,
    Name(Name),
    List(Vec<Expr>),
    Each(Box<Each>),
    Record(Vec<(Word, Expr)>),
    Range(Option<Box<Expr>>, Option<Box<Expr>>),
    Field(Box<Expr>, Word),
    Index(Box<Expr>, Vec<Expr>),
    Call(Box<Path>, Vec<Arg>),
    Not(Box<Expr>),
    And(Box<Expr>, Box<Expr>),
    Or(Box<Expr>, Box<Expr>),
    Arithmetic(Arithmetic, Box<Expr>, Box<Expr>),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    When(Box<When>),
    Block(Vec<Stmt>),
    Dice(Box<Dice>),
    /// The faces of `d[FACE: WEIGHT, ...]`: each face, then its weight.
    Weighted(Vec<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Beats,
    In,
}

/// `[item for name in source if filter]`
#[derive(Clone, Debug)]
pub(crate) struct Each {
    pub item: Expr,
    pub name: Word,
    pub source: Expr,
    pub filter: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) struct Arg {
    pub name: Option<Word>,
    pub value: Expr,
}

/// A `when`, or an `if` with its `else`s.
#[derive(Clone, Debug)]
pub(crate) struct When {
    pub is_if: bool,
    pub subject: Option<Expr>,
    pub arms: Vec<Arm>,
}

#[derive(Clone, Debug)]
pub(crate) struct Arm {
    pub span: Span,
    /// Any of which chooses this arm; none for `else`.
    pub tests: Vec<Expr>,
    pub body: Expr,
}

/// `4d6kh3`, `d100` or `5 of explode(10)`.
#[derive(Clone, Debug)]
pub(crate) struct Dice {
    pub count: Option<Expr>,
    pub die: Die,
    pub keep: Option<(Keep, Expr)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Die {
    /// A number of sides, or a list of faces.
    Faces(Expr),
    /// Anything that can be rolled, afresh for each die.
    Rolled(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    Highest,
    Lowest,
    AllButHighest,
    AllButLowest,
}

#[derive(Clone, Debug)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum StmtKind {
    Let {
        name: Word,
        mutable: bool,
        value: Expr,
    },
    Assign(Vec<Expr>, Vec<Expr>),
    /// `target += value`, and the like.
    Update(Expr, Arithmetic, Expr),
    For {
        name: Option<Word>,
        source: Expr,
        body: Expr,
    },
    While {
        test: Option<Expr>,
        body: Expr,
    },
    Break,
    Continue,
    Return(Expr),
    Note(Template),
    Fail {
        kind: ErrorKind,
        unless: Option<Expr>,
        message: Template,
    },
    Expr(Expr),
}

/// Text with `{values}` in it.
#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub pieces: Vec<Piece>,
    pub values: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(Name),
    /// The next value; `{+x}` always shows its sign.
    Value {
        signed: bool,
    },
}
