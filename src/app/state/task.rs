//! A *task* is a step that needs a form before it can be taken, such as a load that asks for rows.
//!
//! A task only says which keys of the step to ask for. Their labels, inputs and defaults come from
//! the keys' descriptions in `scenario::format`.

use stagelab::files::Setting;
use stagelab::message::Message;
use stagelab::model::Node;
use stagelab::model::format::{Control, Description, FormDraft, Input, Inventory};
use stagelab::scenario::Verb;

#[derive(Clone, PartialEq)]
pub struct Task {
    pub title: Message,
    pub intro: Message,
    /// The words on the button that takes the step.
    pub submit: Message,
    /// The task's name among others in the same dialog.
    pub tab: Message,
    /// The step as the form starts.
    pub step: Node,
    prompts: Vec<Prompt>,
    /// The paths whose first value is only shown, and is not written unless the user changes it.
    unwritten: Vec<String>,
}

/// One thing that a form asks for.
#[derive(Clone, PartialEq)]
enum Prompt {
    /// A key of the step's verb, with the control that its description gives.
    Key(&'static str),
    Control(Control),
}

impl Task {
    pub fn new(step: Node, title: Message, intro: Message, submit: Message) -> Task {
        Task {
            title,
            intro,
            submit,
            tab: Message::default(),
            step,
            prompts: Vec::new(),
            unwritten: Vec::new(),
        }
    }

    pub fn on_tab(self, tab: Message) -> Task {
        Task { tab, ..self }
    }

    /// Asks for a key. The step gets it only if the user departs from the default.
    pub fn ask(mut self, key: &Description) -> Task {
        // Other controls show their default by themselves. A box for a number would be blank.
        if let (Input::Number, Some(default)) = (self.control_of(key).input, key.fixed_default()) {
            key.set(&mut self.step, default);
            self.unwritten.push(key.name.into());
        }
        self.prompts.push(Prompt::Key(key.name));
        self
    }

    /// Asks for a key that starts with this value, and is always written.
    pub fn ask_from(mut self, key: &Description, first_value: impl Into<Node>) -> Task {
        key.set(&mut self.step, first_value);
        self.prompts.push(Prompt::Key(key.name));
        self
    }

    /// Asks with a control that no description gives as it is.
    pub fn ask_with(mut self, control: Control) -> Task {
        self.prompts.push(Prompt::Control(control));
        self
    }

    /// Shows a present value, which the step gets only if the user changes it.
    pub fn offer_to_change(mut self, control: Control, value: &str) -> Task {
        self.step.set(&control.keys(), value.into());
        self.unwritten.push(control.path.clone());
        self.ask_with(control)
    }

    /// Starts with what the user has decided about the step's file already.
    pub fn with_settings(mut self, settings: &[Setting]) -> Task {
        for Setting { key, value } in settings {
            self.step.set(&[key.name()], value.into());
        }
        self
    }

    /// A key's control, as far as it does not depend on the model. It is there to be adjusted.
    pub fn control_of(&self, key: &Description) -> Control {
        key.control(&FormDraft::alone(&self.step))
    }

    pub fn controls(&self, inventory: &Inventory) -> Vec<Control> {
        let draft = FormDraft::new(&self.step, inventory);
        let control = |prompt: &Prompt| match prompt {
            Prompt::Key(name) => Some(Verb::of(&self.step)?.keys().key(name)?.control(&draft)),
            Prompt::Control(control) => Some(control.clone()),
        };
        self.prompts.iter().filter_map(control).collect()
    }

    /// The step to take, once the user has filled in the form.
    pub fn finished(&self, draft: &Node) -> Node {
        let mut step = draft.clone();
        for path in &self.unwritten {
            let keys: Vec<&str> = path.split('.').collect();
            if draft.at(&keys) == self.step.at(&keys) {
                step.put(&keys, None);
            }
        }
        step
    }
}
