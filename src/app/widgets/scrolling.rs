//! Scrolling, measured in a table's rows.
//!
//! The scroll bar's way from top to bottom stands for the rows that can be the first in sight: from
//! 0 to `last_first`. That holds for any length, also where a browser would not make an element
//! high enough for all rows.

use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

/// The first row in sight, and the handler that keeps it up to date. Whenever `focus` changes, the
/// `scroller` goes to the row before it.
#[hook]
pub fn use_first_row(
    scroller: &NodeRef,
    last_first: usize,
    focus: Option<usize>,
) -> (usize, Callback<Event>) {
    let first = use_state_eq(|| 0usize);
    use_effect_with((scroller.clone(), focus, last_first), |(scroller, focus, last_first)| {
        if let Some(scroller) = scroller.cast::<Element>()
            && focus.is_some()
            && *last_first > 0
        {
            let share = first_row_for(*focus, *last_first) as f64 / *last_first as f64;
            scroller.set_scroll_top((share * scroll_range(&scroller)).round() as i32);
        }
    });
    let setter = first.setter();
    let scroller = scroller.clone();
    let onscroll = Callback::from(move |_| {
        if let Some(scroller) = scroller.cast::<Element>() {
            let share = f64::from(scroller.scroll_top()) / scroll_range(&scroller).max(1.0);
            setter.set((share * last_first as f64).round() as usize);
        }
    });
    ((*first).min(last_first), onscroll)
}

/// The first row in sight while the user has not scrolled.
pub fn first_row_for(focus: Option<usize>, last_first: usize) -> usize {
    focus.unwrap_or(0).saturating_sub(1).min(last_first)
}

fn scroll_range(scroller: &Element) -> f64 {
    f64::from(scroller.scroll_height() - scroller.client_height())
}

/// Scrolls just far enough to show the first element within `holder` that matches.
pub fn reveal(holder: &NodeRef, selector: &str) {
    let Some(holder) = holder.cast::<Element>() else { return };
    if let Ok(Some(found)) = holder.query_selector(selector) {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        options.set_inline(ScrollLogicalPosition::Nearest);
        found.scroll_into_view_with_scroll_into_view_options(&options);
    }
}
