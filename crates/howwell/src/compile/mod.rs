//! Rule text to a checked [`Program`]: load, declare names, lower to code, work out the constants,
//! check types.
//!
//! Everything in the program's own file is compiled. Of other files, only what that reaches.

mod book;
mod constants;
mod house;
mod load;
mod lower;
mod relay;
mod scope;
mod signature;
mod tables;
mod types;

pub(crate) use load::{INCLUDED, stem};
use load::{Loader, Module};
use rustc_hash::FxHashSet;
use scope::{Namespace, Scope};

use crate::machine::Val;
use crate::program::{Code, Function, FunctionId, Program};
use crate::sources::{Source, Sources};
use crate::syntax::ast::{self, Expr, Word};
use crate::syntax::{Fallible, Span};
use crate::{Budget, Name, Result};

/// What a text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Rules,
    Expression,
}

pub(crate) fn compile(
    source: Source,
    form: Form,
    sources: &dyn Sources,
    budget: &Budget,
) -> Result<Program> {
    let mut loader = Loader::new(sources);
    let loaded = match form {
        Form::Rules => loader.rules(source),
        Form::Expression => loader.expression(source),
    };
    let Loader { files, modules, imports, .. } = loader;
    let mut compiler = Compiler::new(&modules);
    compiler.program.files = files;
    compiler.program.book.imports = imports;
    match loaded.and_then(|()| compiler.run(budget)) {
        Ok(()) if form == Form::Expression => {
            let Program { book, files, .. } = &mut compiler.program;
            (book.name, book.title, book.is_expression) =
                (files[0].text.as_str().into(), Name::default(), true);
            Ok(compiler.program)
        }
        Ok(()) => Ok(compiler.program),
        Err(fault) => Err(fault.placed(&compiler.program.files)),
    }
}

struct Compiler<'a> {
    program: Program,
    modules: &'a [Module],
    scopes: Vec<Scope>,
    /// One for each of the program's functions.
    units: Vec<Unit<'a>>,
    /// The function that works out each global.
    globals: Vec<FunctionId>,
    /// Units that are needed, and whose code may not be written yet.
    queue: Vec<FunctionId>,
    mentioned: FxHashSet<(Namespace, Name)>,
}

/// Something that compiles to a function: a `fn`, a `move`, a constant, or one die of a pool.
#[derive(Clone)]
struct Unit<'a> {
    module: usize,
    body: Option<&'a Expr>,
    declaration: Option<&'a ast::Function>,
    /// What it replaces in the rulebook that its file extends.
    original: Option<FunctionId>,
    params: Vec<Param>,
    /// Whether its last parameter is a grade that stands for a result already rolled.
    takes_prior: bool,
    /// The function that rolls this move from a record of its inputs.
    roller: Option<FunctionId>,
    is_needed: bool,
}

/// A parameter. Its numbers, but for `check`, are globals.
#[derive(Clone, Default)]
struct Param {
    name: Name,
    check: Option<FunctionId>,
    may_be_none: bool,
    default: Option<u32>,
    min: Option<u32>,
    max: Option<u32>,
    choices: Option<u32>,
    words: Option<u32>,
    usual: Option<u32>,
}

impl<'a> Compiler<'a> {
    fn new(modules: &'a [Module]) -> Self {
        let (program, scopes, units, globals, queue, mentioned) = Default::default();
        Self { program, modules, scopes, units, globals, queue, mentioned }
    }

    fn run(&mut self, budget: &Budget) -> Fallible<()> {
        let root = self.modules.len() - 1;
        (0..=root).try_for_each(|module| self.declare(module))?;
        self.book(root)?;
        let mut next = 0;
        while let Some(&id) = self.queue.get(next) {
            self.lower(id)?;
            next += 1;
        }
        self.check_replacements(root)?;
        self.evaluate_constants(budget)?;
        types::check(&mut self.program)?;
        relay::join(&mut self.program);
        Ok(())
    }

    /// The rule text at a span.
    fn written(&self, span: Span) -> &str {
        &self.program.files[span.file as usize].text[span.range()]
    }

    fn unit(
        &mut self,
        module: usize,
        name: &str,
        span: Span,
        body: Option<&'a Expr>,
    ) -> FunctionId {
        self.program.functions.push(Function { name: name.into(), span, ..Function::default() });
        self.program.codes.push(Code::default());
        self.units.push(Unit {
            module,
            body,
            declaration: None,
            original: None,
            params: Vec::new(),
            takes_prior: false,
            roller: None,
            is_needed: false,
        });
        self.units.len() as FunctionId - 1
    }

    fn function(
        &mut self,
        module: usize,
        declaration: &'a ast::Function,
        original: Option<FunctionId>,
    ) {
        let Word { text, span } = &declaration.name;
        let id = self.unit(module, text, *span, Some(&declaration.body));
        let unit = &mut self.units[id as usize];
        (unit.declaration, unit.original) = (Some(declaration), original);
    }

    fn global(&mut self, module: usize, name: &Word, value: &'a Expr) -> u32 {
        let id = self.unit(module, &name.text, value.span, Some(value));
        self.globals.push(id);
        self.program.globals.push(Val::NONE);
        self.globals.len() as u32 - 1
    }

    /// A global that is sure to be needed.
    fn constant(&mut self, module: usize, name: &Word, value: &'a Expr) -> Fallible<u32> {
        let global = self.global(module, name, value);
        self.need(self.globals[global as usize]).map(|()| global)
    }

    /// Has a unit compiled, and its parameters known from now on.
    fn need(&mut self, id: FunctionId) -> Fallible<()> {
        let unit = &mut self.units[id as usize];
        if std::mem::replace(&mut unit.is_needed, true) {
            return Ok(());
        }
        self.queue.push(id);
        unit.declaration.map_or(Ok(()), |declaration| self.signature(id, declaration))
    }
}
