//! Catches a house rule that would otherwise change nothing, or only part of a game, silently.

use super::Compiler;
use super::load::Module;
use super::scope::{Namespace, names, sorted};
use crate::syntax::Fallible;
use crate::syntax::ast::Word;
use crate::{Error, Name, typed};

impl Compiler<'_> {
    pub(super) fn check_replacements(&self, module: usize) -> Fallible<()> {
        let Module { layers, uses } = &self.modules[module];
        let Some((own, base)) = layers.split_last().filter(|(own, _)| own.extends.is_some()) else {
            return Ok(());
        };
        let inherited: Vec<_> = base.iter().flat_map(names).collect();
        let is_inherited = |space, name: &Word| {
            inherited.iter().any(|(theirs, word)| *theirs == space && word.text == name.text)
        };
        let known = sorted(inherited.iter().map(|(_, name)| &name.text));
        let used_by_base = &uses[..uses.len() - own.uses.len()];
        for (space, name) in names(own).filter(|&(space, name)| !is_inherited(space, name)) {
            let Word { text, span } = name;
            let has_it = |(_, used): &&(Name, usize)| self.scopes[*used].has(space, text);
            if let Some((owner, _)) = used_by_base.iter().find(has_it) {
                let message = format!("`{text}` belongs to `{owner}`, which would keep its own");
                let hint = format!("change it in a file that extends `{owner}`, and use that file");
                return Err(Error::rules(message).hint(hint).at(*span));
            }
            let is_move = own.functions.iter().any(|it| it.is_move && it.name.span == *span);
            let meant = match is_move {
                // A new move needs no caller, but people's typing must tell it from the others.
                true => (inherited.iter().map(|(theirs, it)| (*theirs, it.text.as_str())))
                    .find_map(|(theirs, it)| {
                        (theirs == space && typed::same(text, it)).then_some(it)
                    }),
                false if self.mentioned.contains(&(space, text.clone())) => None,
                false => crate::error::nearest(text, &known),
            };
            let hint = match (meant, space) {
                (None, _) => continue,
                (Some(meant), _) if meant != text => format!("did you mean `{meant}`?"),
                (_, Namespace::Values) => "the original is a function: replace it with one".into(),
                (_, Namespace::Functions) => {
                    "the original is a value: replace it with `let`".into()
                }
            };
            let error = Error::rules(format!("`{text}` replaces nothing, and nothing uses it"));
            return Err(error.hint(hint).at(*span));
        }
        Ok(())
    }
}
