//! The scenarios that come with the page.

pub struct Example {
    pub text: &'static str,
    /// It opens with so many steps done.
    pub step: usize,
    pub topic: &'static str,
}

macro_rules! example {
    ($file:literal, $step:literal, $topic:literal) => {
        Example {
            text: include_str!(concat!("../../www/", $file, ".toml")),
            step: $step,
            topic: $topic,
        }
    };
}

/// The page opens on the first.
pub const EXAMPLES: &[Example] = &[
    example!("examples/held-record", 9, "Semantic groups and the error stack"),
    example!("examples/change-log", 4, "Activation, before and after images"),
    example!("examples/record-modes", 3, "N, X, D and R in one load"),
    example!("examples/packages", 1, "Package size, groups and parallel processes"),
    example!("examples/red-activation", 2, "SIDs and permitted characters"),
    example!("examples/rollback", 12, "Data mart status, deletion and reload"),
    example!("examples/compression", 4, "F and E table, zero elimination"),
    example!("examples/advanced-dsos", 3, "Staging, snapshot and data mart"),
    example!("examples/rebate", 2, "An ABAP end routine, and its semantic group"),
    example!("examples/master-data", 6, "Look-ups, attributes and the change run"),
    example!("examples/sales-orders", 4, "A source system, its delta queue, and push"),
    example!("examples/pull-or-push", 7, "Latency, backlog and empty requests"),
    example!("examples/night-chain", 3, "Links, a decision, failure and repair"),
    example!("examples/plan-and-actual", 4, "Direct update, union, join and currencies"),
];

pub const TEMPLATES: &[Example] = &[
    example!("templates/empty", 0, "Build a flow by mouse"),
    example!("templates/dso-and-cube", 0, "The classic flow"),
    example!("templates/inbound-layer", 0, "Every row kept as it came"),
    example!("templates/adso-layers", 0, "Staging, standard and data mart"),
    example!("templates/master-data", 0, "Attributes that a rule reads"),
    example!("templates/streaming", 0, "Postings pushed into an ADSO"),
];

impl Example {
    pub fn title(&self) -> &'static str {
        self.text
            .lines()
            .find_map(|line| line.strip_prefix("title = "))
            .unwrap_or_default()
            .trim_matches('"')
    }
}
