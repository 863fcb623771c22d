//! Syntax to instructions, one function at a time. Names and arity are checked on the way.

mod assign;
mod call;
mod dice;
mod expr;
mod inline;
mod stmt;

use rustc_hash::FxHashMap;

use super::Compiler;
use crate::machine::Val;
use crate::program::{Code, FunctionId, Op, Reg, Symbol};
use crate::syntax::ast::{Comparison, Expr};
use crate::syntax::{Fallible, Span};
use crate::{Error, Name, limits};

struct Lowerer<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    id: FunctionId,
    module: usize,
    code: Code,
    locals: Vec<Local>,
    constants: FxHashMap<Val, Reg>,
    labels: u32,
    /// The head and end of each loop that is open.
    loops: Vec<(Label, Label)>,
    /// Where a function goes when it ends by calling itself, and whether it ever does.
    restart: (Label, bool),
    /// For each handful of dice, the register of its pool and which of that pool's hands it is.
    hands: Vec<(Reg, usize)>,
    inlined: Vec<inline::Inlined>,
    /// How many expressions and blocks are being lowered, each inside the last.
    depth: usize,
}

type Label = u32;

#[derive(Clone)]
struct Local {
    name: Name,
    bound: Bound,
}

#[derive(Clone, Copy, PartialEq)]
enum Bound {
    Fixed(Reg),
    Variable(Reg),
    Param(Reg),
    /// Dice that are read when and as the rule asks: an index into [`Lowerer::hands`].
    Hand(usize),
}

/// What to do with the value of an expression.
#[derive(Clone, Copy, PartialEq)]
enum Want {
    Nothing,
    Into(Reg),
    Return,
}

impl<'a> Compiler<'a> {
    pub(super) fn lower(&mut self, id: FunctionId) -> Fallible<()> {
        let Some(body) = self.units[id as usize].body else { return Ok(()) };
        let mut lowerer = Lowerer::new(self, id);
        lowerer.body(body)?;
        lowerer.finish();
        Ok(())
    }
}

impl<'c, 'a> Lowerer<'c, 'a> {
    fn new(compiler: &'c mut Compiler<'a>, id: FunctionId) -> Self {
        let unit = &compiler.units[id as usize];
        let (module, arity) = (unit.module, unit.params.len());
        let params = unit.params.iter().zip(0..).take(arity - usize::from(unit.takes_prior));
        let params: Vec<_> = params.map(|(param, reg)| (param.name.clone(), reg)).collect();
        let code = Code { instrs: Vec::new(), frame: vec![Val::NONE; arity], arity };
        let (locals, constants, loops, hands, inlined, depth) = Default::default();
        let restart = (0, false);
        let mut lowerer = Self {
            compiler,
            id,
            module,
            code,
            locals,
            constants,
            labels: 1,
            loops,
            restart,
            hands,
            inlined,
            depth,
        };
        for (name, reg) in params {
            lowerer.bind(name, Bound::Param(reg));
        }
        lowerer
    }

    fn body(&mut self, body: &'a Expr) -> Fallible<()> {
        let (span, end) = (body.span, self.label());
        self.place(self.restart.0);
        self.act(Op::Loop(end), Vec::new(), span);
        let prior =
            self.compiler.units[self.id as usize].takes_prior.then(|| self.code.arity as Reg - 1);
        if let Some(grade) = prior {
            let none = self.constant(Val::NONE);
            self.act(Op::Test(Comparison::Unequal, true, end), vec![grade, none], span);
        }
        self.deliver(body, Want::Return)?;
        self.place(end);
        if let Some(grade) = prior {
            let results = self.compute(Op::Record(vec![Symbol::GRADE]), vec![grade], span);
            self.act(Op::Return, vec![results], span);
        }
        if !self.restart.1 {
            self.code.instrs.remove(1);
        }
        self.check_size(span)
    }

    /// The analyses that follow take time by the square of this.
    fn check_size(&self, span: Span) -> Fallible<()> {
        if self.code.frame.len() - self.constants.len() > limits::FUNCTION
            || self.labels as usize > limits::FUNCTION
        {
            let message = format!("a function may have at most {} parts", limits::FUNCTION);
            return Err(Error::limit(message).hint("split it, or use a table").at(span));
        }
        Ok(())
    }

    /// Turns labels into places.
    fn finish(mut self) {
        let mut places = vec![0; self.labels as usize];
        for (instr, pc) in self.code.instrs.iter().zip(0..) {
            if let Op::Label(label) = instr.op {
                places[label as usize] = pc;
            }
        }
        self.code
            .instrs
            .iter_mut()
            .for_each(|instr| instr.op.retarget(|label| places[label as usize]));
        let keep: Vec<bool> =
            self.code.instrs.iter().map(|i| !matches!(i.op, Op::Label(_))).collect();
        self.code.retain(&keep);
        self.compiler.program.codes[self.id as usize] = self.code;
    }

    fn is_move(&self) -> bool {
        self.compiler.program.function(self.id).offer.is_some()
    }

    fn register(&mut self) -> Reg {
        self.code.register(Val::NONE)
    }

    fn constant(&mut self, value: Val) -> Reg {
        *self.constants.entry(value).or_insert_with(|| self.code.register(value))
    }

    /// The value of a register that is a constant.
    fn known(&self, reg: Reg) -> Option<Val> {
        let value = self.code.frame[reg as usize];
        (self.constants.get(&value) == Some(&reg)).then_some(value)
    }

    fn symbol(&mut self, text: &str) -> Symbol {
        self.compiler.program.symbols.text(text)
    }

    fn label(&mut self) -> Label {
        self.labels += 1;
        self.labels - 1
    }

    fn place(&mut self, label: Label) {
        self.act(Op::Label(label), Vec::new(), Span::default());
    }

    /// Adds an instruction that has no result.
    fn act(&mut self, op: Op, args: Vec<Reg>, span: Span) {
        self.code.push(op, None, args, span);
    }

    fn write(&mut self, dst: Reg, op: Op, args: Vec<Reg>, span: Span) {
        self.code.push(op, Some(dst), args, span);
    }

    /// Adds an instruction, and gives the new register that holds its result.
    fn compute(&mut self, op: Op, args: Vec<Reg>, span: Span) -> Reg {
        let dst = self.register();
        self.write(dst, op, args, span);
        dst
    }

    fn bind(&mut self, name: Name, bound: Bound) {
        if let Bound::Fixed(reg) | Bound::Variable(reg) | Bound::Param(reg) = bound {
            self.compiler.program.functions[self.id as usize].variables.push((reg, name.clone()));
        }
        self.locals.push(Local { name, bound });
    }

    fn local(&self, name: &str) -> Option<Bound> {
        self.locals.iter().rfind(|local| local.name == name).map(|local| local.bound)
    }

    /// What `expr` is bound to, if it is just a local name.
    fn local_of(&self, expr: &Expr) -> Option<Bound> {
        if let crate::syntax::ast::ExprKind::Name(name) = &expr.kind {
            self.local(name)
        } else {
            None
        }
    }

    fn param(&self, reg: Reg) -> &super::Param {
        &self.compiler.units[self.id as usize].params[reg as usize]
    }
}
