//! The parameters of functions and the inputs of moves.

use super::scope::unique;
use super::{Compiler, Param};
use crate::machine::Val;
use crate::program::{FunctionId, Input, Move, Symbol, Takes};
use crate::syntax::Fallible;
use crate::syntax::ast::{self, ExprKind, Kind, Path};
use crate::{Error, Name};

impl<'a> Compiler<'a> {
    pub(super) fn signature(
        &mut self,
        id: FunctionId,
        function: &'a ast::Function,
    ) -> Fallible<()> {
        let module = self.units[id as usize].module;
        unique(function.params.iter().map(|param| &param.name))?;
        let (mut params, mut inputs) = (Vec::new(), Vec::new());
        for declared in &function.params {
            let param = self.param(module, declared)?;
            if function.is_move {
                inputs.push(self.input(module, function, declared, &param)?);
            } else if is_constrained(declared) {
                let error = Error::rules("only a move's inputs have kinds and bounds");
                return Err(error
                    .hint("make this a `move`, or leave just the name")
                    .at(declared.name.span));
            }
            params.push(param);
        }
        if params.iter().filter(|param| param.check.is_some()).count() > 2 && function.is_move {
            let error = Error::rules("a move takes at most two checks, one each side of `vs`");
            return Err(error.at(function.name.span));
        }

        let has_own_grade = params.iter().any(|param| param.name == "grade");
        let takes_prior = function.is_move && function.name.text == "check" && !has_own_grade;
        if let Some(grades) = self.scopes[module].grades.filter(|_| takes_prior) {
            let about = "a result already rolled, in place of the other inputs";
            let mut prior = blank_input("grade".into(), Symbol::GRADE, about.into(), Takes::Grade);
            prior.choices = self.program.tables[grades as usize].firsts().collect();
            prior.instead_of = (0..inputs.len()).collect();
            inputs.push(prior);
            params.push(Param { name: "grade".into(), may_be_none: true, ..Param::default() });
            self.units[id as usize].takes_prior = true;
        }
        self.units[id as usize].params = params;
        if function.is_move {
            let read_for =
                function.read_for.as_ref().map(|name| self.program.symbols.text(&name.text));
            let offer =
                Move { about: function.about.clone(), inputs, results: Vec::new(), read_for };
            self.program.functions[id as usize].offer = Some(offer);
        }
        Ok(())
    }

    fn param(&mut self, module: usize, declared: &'a ast::Param) -> Fallible<Param> {
        let check = match &declared.kind {
            Some(Kind::Check(path)) => Some(self.check_named(module, path)?),
            _ => None,
        };
        if let Some(Kind::Percent) = declared.kind {
            let values = [&declared.default, &declared.min, &declared.max];
            values.into_iter().flatten().try_for_each(|value| self.check_points(value))?;
        }
        let choices =
            if let Some(Kind::OneOf(choices)) = &declared.kind { Some(choices) } else { None };
        let mut global = |value: Option<&'a ast::Expr>| {
            value.map(|value| self.constant(module, &declared.name, value)).transpose()
        };
        Ok(Param {
            name: declared.name.text.clone(),
            check,
            may_be_none: declared.is_optional() || declared.default.as_ref().is_some_and(is_none),

            default: global(declared.default.as_ref().filter(|default| !is_none(default)))?,
            min: global(declared.min.as_ref())?,
            max: global(declared.max.as_ref())?,
            choices: global(choices)?,
            words: global(declared.words.as_ref())?,
            usual: global(declared.usual.as_ref())?,
        })
    }

    /// In rule text `100%` is the number 1, which a `percent` input would take for one point.
    pub(super) fn check_points(&self, value: &ast::Expr) -> Fallible<()> {
        let written = self.written(value.span);
        match (&value.kind, written.strip_suffix('%')) {
            (ExprKind::Number(share), Some(points)) => {
                let message =
                    format!("this takes percentage points, and in a rule {written} is {share}");
                Err(Error::rules(message).hint(format!("write {points}")).at(value.span))
            }
            _ => Ok(()),
        }
    }

    /// The move that a parameter takes whole. It takes none itself, so this cannot recurse far.
    fn check_named(&mut self, module: usize, path: &Path) -> Fallible<FunctionId> {
        let ast::Word { text: name, span } = &path.name;
        let found = self.callee(module, path)?;
        let declared =
            found.and_then(|id| self.units[id as usize].declaration).filter(|f| f.is_move);
        let (Some(id), Some(declared)) = (found, declared) else {
            let kinds = ["whole", "number", "percent", "yes or no", "grade", "one of", "check"];
            let error = Error::rules(format!("`{name}` is not a kind of input, or a move"));
            return Err(error.suggest(name, kinds.iter().filter(|&kind| kind != name)).at(*span));
        };
        if declared.params.iter().any(|param| matches!(param.kind, Some(Kind::Check(_)))) {
            let message = format!("`{name}` takes checks itself, and so cannot be given as one");
            return Err(Error::rules(message).at(*span));
        }
        self.need(id).map(|()| id)
    }

    /// An input, but for the values that are worked out with the other constants.
    fn input(
        &mut self,
        module: usize,
        function: &ast::Function,
        declared: &ast::Param,
        param: &Param,
    ) -> Fallible<Input> {
        let takes = match &declared.kind {
            Some(Kind::Whole) => Takes::Whole,
            Some(Kind::Percent) => Takes::Percent,
            Some(Kind::YesNo) => Takes::YesNo,
            Some(Kind::Grade) => Takes::Grade,
            Some(Kind::OneOf(_)) => Takes::Choice,
            _ => param.check.map_or(Takes::Number, Takes::Check),
        };
        let symbol = self.program.symbols.text(&param.name);
        let mut input = blank_input(param.name.clone(), symbol, declared.about.clone(), takes);
        input.required = param.default.is_none() && !param.may_be_none;
        (input.adds_up, input.span) = (declared.adds_up, declared.name.span);
        if takes == Takes::Grade {
            let Some(grades) = self.surroundings(module).find_map(|scope| scope.grades) else {
                let error = Error::rules("this input takes a grade, but the file has no grades");
                return Err(error
                    .hint("add a `grades` table, or `use` a rulebook")
                    .at(declared.name.span));
            };
            input.choices = self.program.tables[grades as usize].firsts().collect();
        }
        let names = || function.params.iter().map(|param| &param.name.text);
        for other in &declared.instead_of {
            let position = names().position(|name| *name == other.text && *name != param.name);
            input.instead_of.push(position.ok_or_else(|| {
                let error = Error::rules(format!("this move has no other input `{}`", other.text));
                error
                    .suggest(&other.text, names().filter(|name| **name != param.name))
                    .at(other.span)
            })?);
        }
        Ok(input)
    }
}

fn is_none(expr: &ast::Expr) -> bool {
    matches!(expr.kind, ExprKind::None)
}

fn is_constrained(param: &ast::Param) -> bool {
    let has_bounds =
        [&param.min, &param.max, &param.words, &param.usual].iter().any(|b| b.is_some());
    let has_kind = !matches!(param.kind, None | Some(Kind::Check(_)));
    has_bounds || has_kind || param.adds_up || !param.instead_of.is_empty()
}

fn blank_input(name: Name, symbol: Symbol, about: Name, takes: Takes) -> Input {
    let (default, required, adds_up, choices, words, instead_of, usual) = Default::default();
    let (min, max) = (Val::NONE, Val::NONE);
    Input {
        name,
        symbol,
        about,
        span: Default::default(),
        takes,
        default,
        required,
        adds_up,
        min,
        max,
        choices,
        words,
        instead_of,
        usual,
    }
}
