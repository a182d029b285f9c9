//! The views between which the header switches.

use stagelab::message;
use stagelab::message::Message;
use stagelab::scenario::PageControl;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    Learn,
    #[default]
    Flow,
    Monitor,
    Chains,
    Query,
    WhatIf,
    Text,
}

impl Tab {
    pub const ALL: [Tab; 7] =
        [Tab::Learn, Tab::Flow, Tab::Monitor, Tab::Chains, Tab::Query, Tab::WhatIf, Tab::Text];

    /// How links and saves spell it.
    pub fn keyword(self) -> &'static str {
        match self {
            Tab::Learn => "learn",
            Tab::Flow => "flow",
            Tab::Monitor => "monitor",
            Tab::Chains => "chains",
            Tab::Query => "query",
            Tab::WhatIf => "what-if",
            Tab::Text => "text",
        }
    }

    pub fn named(keyword: &str) -> Option<Tab> {
        Tab::ALL.into_iter().find(|tab| tab.keyword() == keyword)
    }

    pub fn label(self) -> Message {
        match self {
            Tab::Learn => message!(TabLearn),
            Tab::Flow => message!(TabFlow),
            Tab::Monitor => message!(TabMonitor),
            Tab::Chains => message!(TabChains),
            Tab::Query => message!(TabQuery),
            Tab::WhatIf => message!(TabWhatIf),
            Tab::Text => message!(TabText),
        }
    }

    /// The control by which a lesson can hide it.
    pub fn control(self) -> Option<PageControl> {
        match self {
            Tab::Learn | Tab::Flow => None,
            Tab::Monitor => Some(PageControl::Monitor),
            Tab::Chains => Some(PageControl::Chains),
            Tab::Query => Some(PageControl::Query),
            Tab::WhatIf => Some(PageControl::WhatIf),
            Tab::Text => Some(PageControl::Text),
        }
    }
}
