//! The zoom at which the whole flow fits its canvas.

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;

/// The least and the most zoom, in percent.
pub type Range = (u32, u32);

/// While the canvas keeps its size the zoom only falls, so that the picture does not pump as tables change.

#[hook]
pub fn use_fit(canvas: &NodeRef, range: Option<Range>) -> u32 {
    let zoom = use_state_eq(|| 100);
    let setter = zoom.setter();
    use_effect_with((canvas.clone(), range), move |(canvas, range)| {
        let columns = canvas.cast::<Element>().and_then(|own| own.query_selector(".columns").ok()?);
        let watch = canvas.cast::<HtmlElement>().zip(columns).zip(*range).map(|((canvas, columns), (least, most))| {
            let (watched, mut last) = ([canvas.clone().into(), columns.clone()], (0, most));
            let columns: HtmlElement = columns.unchecked_into();
            let refit = Closure::<dyn FnMut()>::new(move || {
                // An element's offset sizes are those before its own zoom.
                let across = 100 * canvas.client_width() / columns.offset_width().max(1);
                let down = 100 * canvas.client_height() / columns.offset_height().max(1);
                // A canvas that grows with its contents has no height to fit.
                let down = if canvas.scroll_height() > canvas.client_height() + 1 { down } else { down.max(100) };
                let most = if last.0 == canvas.offset_width() { last.1 } else { most };
                last = (canvas.offset_width(), (across.min(down) as u32).clamp(least, most));
                setter.set(last.1);
            });
            let observer = ResizeObserver::new(refit.as_ref().unchecked_ref()).unwrap_throw();
            watched.iter().for_each(|element| observer.observe(element));
            (observer, refit)
        });
        move || watch.iter().for_each(|own| own.0.disconnect())
    });
    if range.is_some() { *zoom } else { 100 }
}
