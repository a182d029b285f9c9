//! What a form calls its controls, so that a problem that is shown away from its control can name
//! it.

use stagelab::drawing::prose::capitalized;
use stagelab::message::Message;
use stagelab::model::Diagnostic;
use stagelab::model::format::Control;

/// The keys of a form, each with the label of its control.
#[derive(Clone, Default, PartialEq)]
pub struct FormLabels(Vec<(String, Message)>);

impl FormLabels {
    pub fn of(controls: &[Control]) -> FormLabels {
        let labelled = |control: &Control| (control.path.clone(), control.label.clone());
        FormLabels(controls.iter().map(labelled).collect())
    }

    /// The label of the control that a problem calls "this". A key without a control goes by its
    /// name.
    pub fn of_problem(&self, problem: &Diagnostic) -> Option<Message> {
        let key = problem.detail.form.as_ref()?.key.as_ref()?;
        let label = self.0.iter().find(|(path, _)| path == key).map(|(_, label)| label.clone());
        Some(label.unwrap_or_else(|| Message::verbatim(capitalized(&key.replace('_', " ")))))
    }
}
