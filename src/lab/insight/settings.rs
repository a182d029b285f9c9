//! The settings of a model that are worth a sweep or a comparison.

use super::Setting;
use super::variant::toml;
use crate::data::duration;
use crate::lab::Lab;
use crate::model::{Costs, ErrorHandling, Model, Node, ObjectKind, Role, name_of};
use crate::scenario::model_history::{Assignment, ModelHistory};

const SIZES: [usize; 6] = [1, 2, 100, 1000, 10_000, 50_000];
const PROCESSES: [usize; 5] = [1, 2, 3, 6, 12];
const GROUP_CHOICES: usize = 4;

/// The settings as the steps taken so far have left them.
pub fn settings_at_position(lab: &Lab) -> Vec<Setting> {
    let history = ModelHistory::of(lab.scenario());
    let mut all = settings(lab.warehouse().model());
    for setting in &mut all {
        if let Ok(assignment) = Assignment::parse(&setting.path, setting.value.as_str().into()) {
            setting.steps = history.steps_that_set(&assignment);
        }
    }
    all
}

/// Each has its present value among its values.
pub fn settings(model: &Model) -> Vec<Setting> {
    let mut all = Vec::new();
    let mut add = |owner: String, key: &str, label: &str, value: Node, values: Vec<Node>| {
        let (value, mut values) = (toml(&value), values.iter().map(toml).collect::<Vec<_>>());
        if !values.contains(&value) {
            let is_smaller = |other: &&String| (other.len(), *other) < (value.len(), &value);
            values.insert(values.iter().take_while(is_smaller).count(), value.clone());
        }
        let label =
            format!("{label} of {}", owner.split_once('.').map_or("the cost model", |own| own.1));
        all.push(Setting {
            path: format!("{owner}.{key}"),
            label,
            value,
            values,
            steps: Vec::new(),
        });
    };
    let numbers =
        |values: &[usize]| values.iter().map(|&value| value.into()).collect::<Vec<Node>>();
    let texts = |values: &[&str]| values.iter().map(|&value| value.into()).collect::<Vec<Node>>();
    for dtp in model.dtps.values() {
        let owner = || format!("dtp.{}", dtp.name);
        add(owner(), "package_size", "Package size", dtp.package_size.into(), numbers(&SIZES));
        add(owner(), "processes", "Processes", dtp.processes.into(), numbers(&PROCESSES));
        let characteristics =
            dtp.source.own_fields().iter().filter(|field| !field.kind.is_key_figure());
        let groups =
            characteristics.take(GROUP_CHOICES).map(|field| Node::list([field.name.clone()]));
        let groups = std::iter::once(Node::list(Vec::<String>::new())).chain(groups).collect();
        add(owner(), "semantic_group", "Semantic group", Node::list(dtp.group_names()), groups);
        let modes = ErrorHandling::CHOICES.iter().map(|choice| choice.0.into()).collect();
        add(
            owner(),
            "errors",
            "Error handling",
            name_of(ErrorHandling::CHOICES, dtp.errors).into(),
            modes,
        );
        if !matches!(dtp.source.role(), Role::Direct | Role::Master) {
            add(
                owner(),
                "mode",
                "Extraction mode",
                if dtp.delta { "delta" } else { "full" }.into(),
                texts(&["delta", "full"]),
            );
        }
    }
    for object in model.objects.values().filter(|object| object.role() != Role::Direct) {
        let owner = || format!("{}.{}", object.kind.section().keyword(), object.name);
        let types = match object.kind.section().keyword() {
            "dso" => ObjectKind::DSO_TYPES,
            "adso" => ObjectKind::ADSO_TYPES,
            _ => continue,
        };
        let loadable = types
            .iter()
            .filter(|choice| choice.1.role() != Role::Direct)
            .map(|choice| choice.0.into());
        add(owner(), "type", "Type", name_of(types, object.kind).into(), loadable.collect());
        if object.role() == Role::Keyed {
            add(
                owner(),
                "package_size",
                "Activation package size",
                object.package_size.into(),
                numbers(&SIZES),
            );
            add(
                owner(),
                "processes",
                "Activation processes",
                object.processes.into(),
                numbers(&PROCESSES),
            );
        }
    }
    for chain in model.chains.values().filter(|chain| chain.streaming || chain.period.is_some()) {
        let start = chain
            .period
            .map_or("api".into(), |period| format!("every {}", duration::format(period)));
        let starts = ["api", "every 10s", "every 1m", "every 5m", "every 15m"];
        add(
            format!("chain.{}", chain.name),
            "start",
            "Start",
            start.into(),
            texts(&starts[usize::from(!chain.streaming)..]),
        );
    }
    let labels = [
        "Milliseconds a request",
        "Milliseconds a package",
        "Microseconds a loaded row",
        "Microseconds a transferred row",
        "Microseconds an activated row",
    ];
    for ((key, default), label) in Costs::KEYS.into_iter().zip(labels) {
        let value = model.document.at(&["settings", key]).cloned().unwrap_or(default.into());
        add(
            "settings".into(),
            key,
            label,
            value,
            numbers(&[0, default / 2, default, default * 2, default * 10]),
        );
    }
    all
}
