//! The parts of a transformation, each of which has a tab in the dialog, and its rule groups.
//!
//! A definition keeps the standard group under `rules` and any further ones under `rule_groups`.
//! The dialog counts them through: group 0 is the standard group.

use stagelab::message;
use stagelab::message::Message;
use stagelab::model::Node;
use stagelab::model::format::TextKey;
use stagelab::model::keys::transformation::{
    END_ROUTINE, EXPERT_ROUTINE, GLOBAL_PART, RULE_GROUPS, RULES, START_ROUTINE,
};

#[derive(Clone, Copy, PartialEq)]
pub enum TransformationPart {
    StartRoutine,
    Rules,
    EndRoutine,
    ExpertRoutine,
    GlobalPart,
}

impl TransformationPart {
    /// In the order of the tabs.
    pub const ALL: [Self; 5] =
        [Self::StartRoutine, Self::Rules, Self::EndRoutine, Self::ExpertRoutine, Self::GlobalPart];

    /// The key that holds the part's ABAP. The rules have none.
    pub fn code_key(self) -> Option<&'static TextKey> {
        match self {
            Self::StartRoutine => Some(&START_ROUTINE),
            Self::Rules => None,
            Self::EndRoutine => Some(&END_ROUTINE),
            Self::ExpertRoutine => Some(&EXPERT_ROUTINE),
            Self::GlobalPart => Some(&GLOBAL_PART),
        }
    }

    pub fn label(self) -> Message {
        match self {
            Self::StartRoutine => message!(KeyStartRoutineLabel),
            Self::Rules => message!(TransformationRulesTab),
            Self::EndRoutine => message!(KeyEndRoutineLabel),
            Self::ExpertRoutine => message!(KeyExpertRoutineLabel),
            Self::GlobalPart => message!(KeyGlobalPartLabel),
        }
    }

    pub fn has_code(self, definition: &Node) -> bool {
        let code = self.code_key().and_then(|key| definition.get(key.name)?.scalar());
        code.is_some_and(|code| !code.trim().is_empty())
    }
}

/// Where in the dialog a problem lies, given its keys in the definition.
pub fn place_of(path: &str) -> Option<Message> {
    match path.split('.').collect::<Vec<_>>()[..] {
        [key, field, ..] if key == RULES.name => Some(message!(TransformationInRule { field })),
        [key, index, field, ..] if key == RULE_GROUPS.name => {
            // The standard group is the first, so the list begins with the second.
            let group = index.parse::<usize>().ok()? + 2;
            Some(message!(TransformationInRuleOfGroup { field, group }))
        }
        [key] if key == START_ROUTINE.name => Some(message!(TransformationInStartRoutine)),
        [key] if key == END_ROUTINE.name => Some(message!(TransformationInEndRoutine)),
        [key] if key == EXPERT_ROUTINE.name => Some(message!(TransformationInExpertRoutine)),
        [key] if key == GLOBAL_PART.name => Some(message!(TransformationInGlobalPart)),
        _ => None,
    }
}

/// The rules of each group. There is always the standard group.
pub fn groups_of(definition: &Node) -> Vec<Node> {
    let standard = definition.get(RULES.name).cloned().unwrap_or_else(Node::empty_table);
    let mut groups = vec![standard];
    groups.extend_from_slice(definition.get(RULE_GROUPS.name).map_or(&[], Node::items));
    groups
}

/// The definition with these groups. A key that would be empty is left out.
pub fn with_groups(definition: &Node, mut groups: Vec<Node>) -> Node {
    let mut definition = definition.clone();
    let standard = groups.remove(0);
    definition.put(&[RULES.name], Some(standard).filter(|rules| !rules.entries().is_empty()));
    definition.put(&[RULE_GROUPS.name], (!groups.is_empty()).then(|| Node::list(groups)));
    definition
}

/// The keys of a group's rules in the definition, joined by points.
pub fn path_of_group(group: usize) -> String {
    match group {
        0 => RULES.name.into(),
        _ => format!("{}.{}", RULE_GROUPS.name, group - 1),
    }
}
