//! The diagram as a file, drawn by the exporter that `stagelab render` uses.
//!
//! It shows what the user sees: this moment, the page's theme, the cards as they are folded, and of
//! a table that the user has scrolled the rows that are in sight.

use std::rc::Rc;

use stagelab::drawing::picture::{Theme, document};
use stagelab::lab::Notice;
use stagelab::lab::questions::GetWindow;
use stagelab::lab::view::{TableView, View};
use stagelab::message;
use stagelab::model::Node;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Element};

use super::edges::elements;
use super::folds::folds_of;
use super::sections::CARD_ROWS;
use crate::page::Page;
use crate::state::{ViewSetting, ViewSettings};

#[wasm_bindgen(raw_module = "./picture.js")]
extern "C" {
    #[wasm_bindgen(js_name = asPng, catch)]
    async fn as_png(svg: &str) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(raw_module = "./theme.js")]
extern "C" {
    #[wasm_bindgen(js_name = isDark)]
    fn is_dark() -> bool;
}

#[derive(Clone, Copy)]
pub enum DiagramFormat {
    Svg,
    Png,
}

impl DiagramFormat {
    pub fn extension(self) -> &'static str {
        match self {
            DiagramFormat::Svg => "svg",
            DiagramFormat::Png => "png",
        }
    }
}

fn board() -> Option<Element> {
    gloo::utils::document().query_selector(".board").ok()?
}

pub fn is_diagram_shown() -> bool {
    board().is_some()
}

pub async fn diagram_file(
    page: &Page,
    view: &View,
    settings: &ViewSettings,
    format: DiagramFormat,
) -> Result<Blob, Notice> {
    let folds = folds_of(settings.get::<Node>(ViewSetting::OpenCards).as_ref());
    let theme = if is_dark() { Theme::Dark } else { Theme::Light };
    let svg = document(&as_scrolled(page, view.clone()).await, &folds, theme);
    match format {
        DiagramFormat::Svg => {
            Ok(gloo::file::Blob::new_with_options(svg.as_str(), Some("image/svg+xml")).into())
        }
        DiagramFormat::Png => match as_png(&svg).await {
            Ok(png) => Ok(png.unchecked_into()),
            Err(_) => Err(Notice::new(message!(DiagramPngFailed), message!(DiagramPngFailedHint))),
        },
    }
}

/// The view with each scrolled table cut down to its rows in sight.
async fn as_scrolled(page: &Page, mut view: View) -> View {
    let objects = view.objects.iter_mut().flat_map(|object| &mut Rc::make_mut(object).tables);
    let stacks = view.dtps.iter_mut().flat_map(|dtp| &mut Rc::make_mut(dtp).stack);
    let tables: Vec<&mut Rc<TableView>> = objects.chain(stacks).collect();
    let scrolled = scrolled_tables();
    for table in tables {
        let name = table.name.to_string();
        let Some(&(_, first)) = scrolled.iter().find(|(scrolled, _)| *scrolled == name) else {
            continue;
        };
        let question =
            GetWindow { table: table.name.clone(), offset: first, arrangement: Default::default() };
        if let Some(window) = page.engine.answer_to(question).await {
            // A window near the table's end begins earlier than it was asked to.
            let in_sight = window.rows.iter().skip(first - window.offset).take(CARD_ROWS);
            let table = Rc::make_mut(table);
            table.rows = in_sight.cloned().collect();
            table.offset = first;
        }
    }
    view
}

/// The name and the first row in sight of each table that the user has scrolled.
fn scrolled_tables() -> Vec<(String, usize)> {
    let grids = board().map(|board| elements(&board, "[data-scrolled-to]")).unwrap_or_default();
    let read = |grid: Element| {
        let name = grid.parent_element()?.get_attribute("data-table")?;
        Some((name, grid.get_attribute("data-scrolled-to")?.parse().ok()?))
    };
    grids.into_iter().filter_map(read).collect()
}
