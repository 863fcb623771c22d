//! Catches a house rule that would otherwise change nothing, or only part of a game, silently.

use rustc_hash::FxHashSet;

use super::Compiler;
use super::load::Module;
use super::scope::{Namespace, names, sorted};
use crate::syntax::Fallible;
use crate::syntax::ast::{Rules, Word};
use crate::{Error, Name, typed};

/// Unused names that are looked into, since each is set against every name of the base.
const SUSPECTS: usize = 50;

impl Compiler<'_> {
    pub(super) fn check_replacements(&self, module: usize) -> Fallible<()> {
        let Module { layers, uses } = &self.modules[module];
        let Some((own, base)) = layers.split_last().filter(|(own, _)| own.extends.is_some()) else {
            return Ok(());
        };
        let inherited: FxHashSet<_> =
            base.iter().flat_map(names).map(|(space, name)| (space, &name.text)).collect();
        let added =
            || names(own).filter(|(space, name)| !inherited.contains(&(*space, &name.text)));
        let used_by_base = &uses[..uses.len() - own.uses.len()];
        added().try_for_each(|(space, name)| self.check_not_from(used_by_base, space, name))?;

        let known = sorted(inherited.iter().map(|(_, name)| *name));
        let unused =
            added().filter(|(space, it)| !self.mentioned.contains(&(*space, it.text.clone())));
        unused
            .take(SUSPECTS)
            .try_for_each(|(space, name)| check_not_a_slip(own, space, name, &known))
    }

    fn check_not_from(
        &self,
        uses: &[(Name, usize)],
        space: Namespace,
        name: &Word,
    ) -> Fallible<()> {
        let Word { text, span } = name;
        let Some((owner, _)) = uses.iter().find(|(_, used)| self.scopes[*used].has(space, text))
        else {
            return Ok(());
        };
        let error =
            Error::rules(format!("`{text}` belongs to `{owner}`, which would keep its own"));
        Err(error
            .hint(format!("change it in a file that extends `{owner}`, and use that file"))
            .at(*span))
    }
}

fn check_not_a_slip(own: &Rules, space: Namespace, name: &Word, known: &[&Name]) -> Fallible<()> {
    let Word { text, span } = name;
    let meant = if own.functions.iter().any(|it| it.is_move && it.name.span == *span) {
        // A new move needs no caller, but people's typing must tell it from the others.
        known.iter().map(|it| it.as_str()).find(|&it| it != text.as_str() && typed::same(text, it))
    } else {
        crate::error::nearest(text, known)
    };
    let hint = match (meant, space) {
        (None, _) => return Ok(()),
        (Some(meant), _) if meant != text => format!("did you mean `{meant}`?"),
        (_, Namespace::Values) => "the original is a function: replace it with one".into(),
        (_, Namespace::Functions) => "the original is a value: replace it with `let`".into(),
    };
    let error = Error::rules(format!("`{text}` replaces nothing, and nothing uses it"));
    Err(error.hint(hint).at(*span))
}
