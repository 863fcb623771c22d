//! What looks wrong in a rulebook.

use crate::answer::LintReport;
use crate::{Budget, Error, Result, Rulebook};

pub(crate) fn lint(_: &Rulebook, _: bool, _: &Budget) -> Result<LintReport> {
    Err(Error::input("this verb is not answered yet"))
}
