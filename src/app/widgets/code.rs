//! A text area with its syntax coloured and its faults underlined.
//!
//! A text area cannot colour its text. So a coloured copy lies under it, and its own text is
//! transparent.

use std::ops::Range;

use yew::prelude::*;

use super::highlighting::{Syntax, highlighted};
use crate::browser::typed;

/// A longer text is shown plain.
const COLOURED_BYTES: usize = 60_000;

#[derive(PartialEq, Properties)]
pub struct CodeProps {
    pub label: AttrValue,
    pub text: AttrValue,
    pub syntax: Syntax,
    /// The bytes of the text that are wrong.
    pub faults: Vec<Range<usize>>,
    /// The bytes that SAP would not compile.
    #[prop_or_default]
    pub remarks: Vec<Range<usize>>,
    #[prop_or_default]
    pub area: NodeRef,
    pub onchange: Callback<String>,
}

#[component]
pub fn Code(props: &CodeProps) -> Html {
    let CodeProps { label, text, syntax, faults, remarks, area, onchange } = props;
    let is_coloured = text.len() <= COLOURED_BYTES;
    // A formula wraps, and so has no line numbers.
    let wraps = *syntax == Syntax::Formula;
    let class = classes!(
        "code",
        (!is_coloured).then_some("plain"),
        wraps.then_some("wrapping"),
        (*syntax == Syntax::Rows).then_some("rows")
    );
    html! {
        <div {class}>
            if is_coloured && !wraps {
                <pre class="gutter" aria-hidden="true">{ line_numbers(text) }</pre>
            }
            <div>
                if is_coloured {
                    <pre aria-hidden="true">
                        { highlighted(text, *syntax, faults, remarks) }
                        { "\n" }
                    </pre>
                }
                <textarea
                    ref={area}
                    aria-label={label}
                    spellcheck="false"
                    autocapitalize="off"
                    rows="1"
                    value={text}
                    oninput={onchange.reform(typed)}
                />
            </div>
        </div>
    }
}

fn line_numbers(text: &str) -> String {
    (1..=text.split('\n').count()).map(|line| format!("{line}\n")).collect()
}
