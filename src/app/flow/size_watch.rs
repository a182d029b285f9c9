//! The browser's `ResizeObserver`, as a value that stops observing when it is dropped.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

pub struct SizeWatch {
    observer: ResizeObserver,
    _callback: Closure<dyn FnMut()>,
}

impl SizeWatch {
    /// Calls back at once and then whenever a size changes, each time after layout and before
    /// painting.
    pub fn new(elements: &[Element], on_resize: impl FnMut() + 'static) -> SizeWatch {
        let callback = Closure::<dyn FnMut()>::new(on_resize);
        let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).unwrap_throw();
        for element in elements {
            observer.observe(element);
        }
        SizeWatch { observer, _callback: callback }
    }
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
