//! All that the page remembers, as plain values, and the one reducer that changes them.
//!
//! Components read the [`PageState`] and dispatch a [`PageAction`]. The worker's replies arrive as
//! actions too. The part of the state that is saved and shared is the [`Snapshot`].

mod bundle;
mod dialog;
mod inspection;
mod reducer;
mod save;
mod snapshot;
mod tab;
mod task;
mod view_settings;

pub use bundle::Bundle;
pub use dialog::{Dialog, RuleSection};
pub use inspection::{Inspection, Traced};
pub use reducer::{PageAction, PageState};
pub use save::{SaveResult, SaveState, SaveStatus};
pub use snapshot::{Draft, Snapshot, UserPlace, UserWork};
pub use tab::Tab;
pub use task::Task;
pub use view_settings::{ViewSetting, ViewSettingValue, ViewSettings};
