//! A scenario's Markdown as elements. Its HTML stays text, and it can make the page load nothing.

use pulldown_cmark::{Event, Options, Parser, Tag, TextMergeStream};
use yew::prelude::*;

use super::glossary::gloss_terms;

/// Deeper nesting is flattened.
const MOST_DEPTH: usize = 20;

type Linker<'a> = &'a dyn Fn(&str) -> Option<String>;

/// BW's terms get their gloss where they first stand.
pub fn markdown(text: &str) -> Html {
    let mut seen = Vec::new();
    render(text, &|_| None, &mut |words| gloss_terms(words, &mut seen))
}

/// A part of Stagelab's own manual. `link` gives the address for a relative path.
pub fn manual(text: &str, link: Linker) -> Html {
    render(text, link, &mut |words| html! { { words } })
}

fn render(text: &str, link: Linker, words: &mut dyn FnMut(&str) -> Html) -> Html {
    let mut open: Vec<(Option<Tag>, Vec<Html>)> = vec![(None, Vec::new())];
    let mut flattened = 0;
    for event in TextMergeStream::new(Parser::new_ext(text, Options::ENABLE_TABLES)) {
        let node = match event {
            Event::Start(tag) => {
                if open.len() < MOST_DEPTH {
                    open.push((Some(tag), Vec::new()))
                } else {
                    flattened += 1
                }
                continue;
            }
            Event::End(_) if flattened > 0 => {
                flattened -= 1;
                continue;
            }
            Event::End(_) => {
                open.pop().map(|(tag, children)| element(tag, children, link)).unwrap_or_default()
            }
            Event::Code(code) => html! { <code>{ &*code }</code> },
            Event::Text(text)
                if open.iter().all(|level| {
                    matches!(level.0, None | Some(Tag::Paragraph | Tag::List(_) | Tag::Item))
                }) =>
            {
                words(&text)
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => html! { { &*text } },
            Event::HardBreak => html! { <br /> },
            _ => html! { " " },
        };
        open.last_mut().into_iter().for_each(|parent| parent.1.push(node.clone()));
    }
    html! { <div class="prose">{ for open.into_iter().flat_map(|level| level.1) }</div> }
}

fn element(tag: Option<Tag>, children: Vec<Html>, link: Linker) -> Html {
    let name = match tag {
        Some(Tag::Link { dest_url, .. }) => {
            let is_web = dest_url.starts_with("https://") || dest_url.starts_with("http://");
            match if is_web { Some(dest_url.to_string()) } else { link(&dest_url) } {
                Some(href) => {
                    return html! {
                        <a {href} target="_blank" rel="noreferrer noopener">{ for children }</a>
                    };
                }
                None => "span",
            }
        }
        Some(Tag::Table(_)) => "table",
        Some(Tag::TableHead) => return html! { <thead><tr>{ for children }</tr></thead> },
        Some(Tag::TableRow) => "tr",
        Some(Tag::TableCell) => "td",
        Some(Tag::Paragraph | Tag::HtmlBlock) => "p",
        Some(Tag::Heading { .. }) => "h3",
        Some(Tag::BlockQuote(_)) => "blockquote",
        Some(Tag::CodeBlock(_)) => "pre",
        Some(Tag::List(Some(_))) => "ol",
        Some(Tag::List(None)) => "ul",
        Some(Tag::Item) => "li",
        Some(Tag::Emphasis) => "em",
        Some(Tag::Strong) => "strong",
        _ => "span",
    };
    html! { <@{name}>{ for children }</@> }
}
