//! A text area with its syntax coloured and its faults underlined. The coloured copy lies under
//! the text area, whose own text is transparent.

use std::ops::Range;

use stagelab::language::{self, Language};
use yew::prelude::*;

use crate::forms::typed;

/// A longer text is shown plain.
const COLOURED_BYTES: usize = 60_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Formula,
    Abap,
    Toml,
    /// Typed or pasted rows, which get only their line numbers.
    Rows,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub text: AttrValue,
    pub syntax: Syntax,
    /// Bytes of the text.
    pub faults: Vec<Range<usize>>,
    /// The bytes that SAP would not compile.
    #[prop_or_default]
    pub remarks: Vec<Range<usize>>,
    #[prop_or_default]
    pub area: NodeRef,
    pub onchange: Callback<String>,
}

/// Headings, comments and quoted text.
fn toml_classes(text: &str) -> Vec<(Range<usize>, String)> {
    let (mut classes, mut at) = (Vec::new(), 0);
    while let Some(found) = text[at..].find(['#', '"', '\'', '[']) {
        let (start, rest) = (at + found, &text[at + found..]);
        let line = rest.find('\n').unwrap_or(rest.len());
        let (length, class) =
            match ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| rest.starts_with(quote)) {
                Some(quote) => {
                    let reach = if quote.len() == 3 { rest } else { &rest[..line] };
                    (
                        reach[quote.len()..]
                            .find(quote)
                            .map_or(reach.len(), |inner| inner + 2 * quote.len()),
                        "text",
                    )
                }
                None if rest.starts_with('#') => (line, "comment"),
                None if start == 0 || text[..start].ends_with('\n') => {
                    (rest[..line].find('#').unwrap_or(line), "keyword")
                }
                None => (1, ""),
            };
        classes.push((start..start + length, class.into()));
        at = start + length;
    }
    classes
}

fn coloured(text: &str, syntax: Syntax, faults: &[Range<usize>], remarks: &[Range<usize>]) -> Html {
    let of = |own| {
        language::highlight(text, own)
            .into_iter()
            .map(|(span, class)| (span, class.name().into()))
            .collect()
    };
    let classes: Vec<(Range<usize>, String)> = match syntax {
        Syntax::Formula => of(Language::Formula),
        Syntax::Abap => of(Language::Abap),
        Syntax::Toml => toml_classes(text),
        Syntax::Rows => Vec::new(),
    };
    // A fault with no extent, such as a missing word, marks the character before it.
    let faults: Vec<_> = faults
        .iter()
        .map(|span| {
            if span.is_empty() {
                span.start.saturating_sub(1)..span.start.max(1)
            } else {
                span.clone()
            }
        })
        .collect();
    let spans = classes.iter().map(|class| &class.0).chain(&faults).chain(remarks);
    let mut cuts: Vec<usize> = spans
        .flat_map(|span| [span.start, span.end])
        .chain([0, text.len()])
        .filter(|&cut| text.is_char_boundary(cut))
        .collect();
    cuts.sort_unstable();
    cuts.dedup();
    let piece = |cut: &[usize]| {
        let class = classes
            .get(classes.partition_point(|class| class.0.end <= cut[0]))
            .filter(|class| class.0.start <= cut[0]);
        let fault = faults.iter().any(|span| span.contains(&cut[0])).then_some("fault");
        let remark = remarks.iter().any(|span| span.contains(&cut[0])).then_some("remark");
        html! {
            <span class={classes!(class.map(|class| format!("is-{}", class.1)), fault.or(remark))}>
                { &text[cut[0]..cut[1]] }
            </span>
        }
    };
    cuts.windows(2).map(piece).collect()
}

#[component]
pub fn Code(Props { label, text, syntax, faults, remarks, area, onchange }: &Props) -> Html {
    let is_coloured = text.len() <= COLOURED_BYTES;
    let numbers =
        || (1..=text.split('\n').count()).map(|line| format!("{line}\n")).collect::<String>();
    html! {
        <div
            class={classes!("code", (!is_coloured).then_some("plain"), (*syntax == Syntax::Formula).then_some("wrapping"), (*syntax == Syntax::Rows).then_some("rows"))}
        >
            if is_coloured && *syntax != Syntax::Formula {
                <pre class="gutter" aria-hidden="true">{ numbers() }</pre>
            }
            <div>
                if is_coloured {
                    <pre aria-hidden="true">
                        { coloured(text, *syntax, faults, remarks) }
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
