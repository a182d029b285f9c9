//! The zoom at which the whole flow fits its canvas.

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;

/// How far a flow zooms by itself, in percent.
#[derive(Clone, Copy, PartialEq)]
pub struct Fit {
    least: u32,
    most: u32,
    /// Whether it fits the canvas's height as well as its width.
    fits_height: bool,
}

impl Fit {
    /// Brings the flow's last column into sight, as long as the text stays easy to read.
    pub const WIDTH: Fit = Fit { least: 75, most: 100, fits_height: false };

    pub fn whole(least: u32, most: u32) -> Fit {
        Fit { least, most, fits_height: true }
    }

    fn zoom(self, canvas: &HtmlElement, columns: &HtmlElement) -> u32 {
        // An element's offset sizes are those before its own zoom.
        let across = 100 * canvas.client_width() / columns.offset_width().max(1);
        let down = 100 * canvas.client_height() / columns.offset_height().max(1);
        // A canvas that grows with its contents has no height to fit.
        let down =
            if canvas.scroll_height() > canvas.client_height() + 1 { down } else { down.max(100) };
        let zoom = if self.fits_height { across.min(down) } else { across };
        (zoom as u32).clamp(self.least, self.most)
    }
}

/// While the canvas keeps its size the zoom only falls, so that the picture does not pump as tables change.
#[hook]
pub fn use_fit(canvas: &NodeRef, fit: Option<Fit>) -> u32 {
    let zoom = use_state_eq(|| 100);
    let setter = zoom.setter();
    use_effect_with((canvas.clone(), fit), move |(canvas, fit)| {
        let columns =
            canvas.cast::<Element>().and_then(|canvas| canvas.query_selector(".columns").ok()?);
        let watch =
            canvas.cast::<HtmlElement>().zip(columns).zip(*fit).map(|((canvas, columns), fit)| {
                let watched = [canvas.clone().into(), columns.clone()];
                let columns: HtmlElement = columns.unchecked_into();
                let mut last_width = 0;
                let mut last_zoom = fit.most;
                let refit = Closure::<dyn FnMut()>::new(move || {
                    let ceiling =
                        if canvas.offset_width() == last_width { last_zoom } else { fit.most };
                    last_width = canvas.offset_width();
                    last_zoom = fit.zoom(&canvas, &columns).min(ceiling);
                    setter.set(last_zoom);
                });
                let observer = ResizeObserver::new(refit.as_ref().unchecked_ref()).unwrap_throw();
                watched.iter().for_each(|element| observer.observe(element));
                (observer, refit)
            });
        move || watch.iter().for_each(|(observer, _)| observer.disconnect())
    });
    if fit.is_some() { *zoom } else { 100 }
}
