//! The two objects that a rule stands between, and the checks that every type of rule makes.

use super::selection::unfit;
use crate::data::{Field, Kind};
use crate::message;
use crate::message::Message;
use crate::model::{Model, Node, Object, Problems};

#[derive(Clone, Copy)]
pub(super) struct RuleScope<'a> {
    pub model: &'a Model,
    pub source: &'a Object,
    pub target: &'a Object,
    pub problems: &'a Problems,
}

impl RuleScope<'_> {
    /// The source's column of the name that stands at `node`.
    pub fn source_column(&self, name: &str, node: &Node) -> Option<usize> {
        self.model.find_column(self.source, name, node, self.problems)
    }

    /// Reports a problem that leaves nothing to return.
    pub fn fail<T>(&self, node: &Node, message: Message, hint: Message) -> Option<T> {
        self.problems.add(node, message, hint);
        None
    }

    /// A date or a time goes only to and from its own type, or text.
    pub fn check_assignment(&self, from: &Field, to: &Field, node: &Node) {
        let is_moment = |kind: Kind| matches!(kind, Kind::Dats | Kind::Tims);
        let clashes = |moment: Kind, other: Kind| {
            is_moment(moment) && (other.is_key_figure() || (is_moment(other) && moment != other))
        };
        if clashes(from.kind, to.kind) || clashes(to.kind, from.kind) {
            let message = message!(FieldCannotBeAssigned {
                from: &from.name,
                from_kind: from.kind.to_string(),
                to: &to.name,
                to_kind: to.kind.to_string(),
            });
            self.problems.add(node, message, message!(FieldCannotBeAssignedHint));
        }
    }

    /// A text as a cell of a field.
    pub fn constant(&self, field: &Field, text: &str, node: &Node) -> Option<i64> {
        let report = |cause| {
            let mut problem = unfit(node, field, text, cause);
            problem.message = message!(ConstantIsUnfit { cause: problem.message });
            self.problems.push(problem);
        };
        field.parse(text).map_err(report).ok()
    }
}
