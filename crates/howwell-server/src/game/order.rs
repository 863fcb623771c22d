//! What someone asks to roll.

use howwell::{Error, Request, Value};
use howwell_view::words;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;

use super::{EntryId, Link};
use crate::label::Label;
use crate::limits;

/// A roll in a game. Of a request it takes `move`, `inputs`, `dice`, `stake`, `of`, `paid`,
/// `hidden` and `call`.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Order {
    #[serde(flatten)]
    pub request: Request,
    /// Whose roll it is. A player's own character by default.
    pub who: Option<Label>,
    /// The task that this is an attempt at. A new name starts one.
    pub task: Option<Label>,
    /// For a new task, when its clock runs out, in the units of `of` or in estimates.
    #[schema(value_type = Option<String>)]
    pub deadline: Option<Value>,
    /// The GM's alone: the players get no entry at all.
    pub private: bool,
    pub from: Option<Link>,
    /// Rolls this entry's move again, with the same inputs, stake and task.
    #[schema(value_type = Option<i64>)]
    pub again: Option<EntryId>,
    /// Sent again with the same token, gives the same entry and rolls nothing.
    #[schema(value_type = Option<String>)]
    pub request_id: Option<Value>,
}

impl Order {
    pub fn request_id(&self) -> Option<String> {
        self.request_id.as_ref().map(Value::to_string)
    }

    /// Refuses what no game allows.
    pub(super) fn check(&self) -> howwell::Result<()> {
        if self.request.seed.is_some() {
            let error = Error::input("a game takes no seed, so that nobody can choose their roll");
            return Err(error.hint("leave it out, or give real `dice`"));
        }
        let Request { target, inputs, dice, stake, of, paid, hidden, call, .. } =
            self.request.clone();
        let taken =
            Request { target, inputs, dice, stake, of, paid, hidden, call, ..Request::default() };
        if taken != self.request {
            let (given, taken) = (json!(self.request), json!(taken));
            let names = given.as_object().into_iter().flatten();
            let other = names.filter(|(name, value)| taken[name] != **value).map(|(name, _)| name);
            let error = Error::input(format!("a roll in a game takes no {}", words::either(other)));
            return Err(error.hint("it takes move, inputs, dice, stake, of, paid, hidden and call"));
        }
        if self.again.is_some() && (self.from.is_some() || !taken.inputs.is_empty()) {
            return Err(Error::input("trying again keeps the inputs, so none can be given"));
        }
        if self.deadline.is_some() && self.task.is_none() {
            return Err(Error::input("a deadline belongs to a task").hint("name the `task`"));
        }
        let texts = [&self.request_id, &self.deadline, &taken.of];
        if texts.into_iter().flatten().any(|text| text.to_string().chars().count() > limits::NAME) {
            let (fields, most) = ("`request_id`, `deadline` and `of`", limits::NAME);
            return Err(Error::limit(format!("{fields} may have at most {most} characters")));
        }
        Ok(())
    }
}
