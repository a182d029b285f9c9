//! A what-if: another version of the scenario. The workbench compares the scenario with it, and a
//! command can make it the scenario.

use serde::{Deserialize, Serialize};

/// Pairs of a path in the model and a TOML value, as `Scenario::parse` takes them.
pub type Overrides = Vec<(String, String)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    /// Each holds from the start, in place of whatever values steps give its setting.
    Overrides(Overrides),
    Text(String),
    /// An earlier text of the same experiment. A number of steps to compare counts only if it
    /// has the same steps.
    Earlier(String),
    /// A text that has the scenario's steps and more. `positions` has, for each number of the
    /// scenario's steps from none to all, the number of the text's steps that match them.
    Extended {
        text: String,
        positions: Vec<usize>,
    },
}
