//! Small parts that several views share.

mod cells;
mod chart;
mod code;
mod glossary;
mod grid;
mod icon;
mod lanes;
mod markdown;
mod notices;
mod status;
mod totals;

pub use cells::{figure, group_chip};
pub use chart::bar_chart;
pub use code::{Code, Syntax};
pub use glossary::{gloss, terms};
pub use grid::{Grid, Picked};
pub use icon::{Icon, sign};
pub use lanes::lanes;
pub use markdown::{manual, markdown};
pub use notices::{Busy, NoticeBox, affected_steps, exports, notes, with_code};
pub use status::{RequestChip, status_badge, verdict};
pub use totals::{CardTotals, totals};

/// Scrolls just far enough to show the first element within `holder` that matches.
pub fn reveal(holder: &yew::NodeRef, selector: &str) {
    if let Some(found) =
        holder.cast::<web_sys::Element>().and_then(|own| own.query_selector(selector).ok()?)
    {
        let options = web_sys::ScrollIntoViewOptions::new();
        options.set_block(web_sys::ScrollLogicalPosition::Nearest);
        options.set_inline(web_sys::ScrollLogicalPosition::Nearest);
        found.scroll_into_view_with_scroll_into_view_options(&options);
    }
}
