//! The models that a scenario has over time, as the engine arrives at them. Laws judge edits by
//! these.

use std::collections::BTreeMap;
use std::rc::Rc;

use stagelab::files::MemoryFiles;
use stagelab::lab::Lab;
use stagelab::model::{Model, Node, Value};
use stagelab::scenario::{Scenario, Verb};

pub fn changes_model(step: &Node) -> bool {
    Verb::of(step).is_some_and(Verb::changes_model)
}

pub struct Models {
    pub steps: Vec<Node>,
    /// The model at each position, from before the first step to after the last.
    pub at: Vec<Rc<Model>>,
}

impl Models {
    /// Only the steps that change the model are taken, so no stored row refuses one.
    pub fn of(text: &str) -> Models {
        let mut scenario = Scenario::parse(text, &[]).unwrap();
        let steps = scenario.steps.clone();
        scenario.steps.retain(changes_model);
        let mut lab = Lab::new(scenario, Rc::new(MemoryFiles::default()));
        let mut at = vec![lab.warehouse().model().clone()];
        for step in &steps {
            if changes_model(step) {
                lab.step().unwrap();
            }
            at.push(lab.warehouse().model().clone());
        }
        Models { steps, at }
    }

    /// The model with which each step that is no change runs, and the last one.
    pub fn in_use(&self) -> Vec<&Model> {
        let is_used = |(position, _): &(usize, &Rc<Model>)| {
            self.steps.get(*position).is_none_or(|step| !changes_model(step))
        };
        self.at.iter().enumerate().filter(is_used).map(|(_, model)| &**model).collect()
    }
}

/// Each definition of a model by its name, with each of its settings and rules.
pub fn definitions(model: &Model) -> BTreeMap<String, BTreeMap<String, Node>> {
    let mut all = BTreeMap::from([("settings".to_owned(), BTreeMap::new())]);
    for (section, table) in model.document.entries() {
        match section.as_str() {
            "settings" => all.extend([(section.clone(), settings(table))]),
            _ => all.extend(
                table
                    .entries()
                    .iter()
                    .map(|(name, definition)| (name.clone(), settings(definition))),
            ),
        }
    }
    all
}

pub fn settings(definition: &Node) -> BTreeMap<String, Node> {
    if let Value::Text(_) = definition.value {
        return BTreeMap::from([("type".into(), definition.clone())]);
    }
    let mut all: BTreeMap<String, Node> = definition.entries().iter().cloned().collect();
    let rules = all.remove("rules");
    all.extend(
        rules
            .iter()
            .flat_map(Node::entries)
            .map(|(field, rule)| (format!("rules.{field}"), rule.clone())),
    );
    all
}
