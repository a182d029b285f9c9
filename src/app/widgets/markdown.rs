//! Markdown as elements. A scenario may come from anyone, so its HTML stays text, only its links to
//! the web are kept, and it can make the page load nothing.

use pulldown_cmark::{Event, Options, Parser, Tag, TextMergeStream};
use stagelab::drawing::prose::is_web_address;
use yew::prelude::*;

use super::glossary::gloss_terms;

/// Deeper nesting is flattened.
const MOST_DEPTH: usize = 20;

/// Gives the address for a link with a relative path, or nothing to make it plain text.
type Linker<'a> = &'a dyn Fn(&str) -> Option<String>;

/// A scenario's text. BW's terms get their gloss where they first stand.
pub fn markdown(text: &str) -> Html {
    let mut seen = Vec::new();
    render(text, &|_| None, &mut |words| gloss_terms(words, &mut seen))
}

/// A part of Stagelab's own manual.
pub fn manual(text: &str, link: Linker) -> Html {
    render(text, link, &mut |words| words.into())
}

/// An element that has begun and not ended yet.
struct OpenElement<'a> {
    tag: Tag<'a>,
    children: Vec<Html>,
}

/// `running_text` draws the text of paragraphs and lists, outside links, headings and emphasis.
fn render(text: &str, link: Linker, running_text: &mut dyn FnMut(&str) -> Html) -> Html {
    let mut blocks = Vec::new();
    let mut open: Vec<OpenElement> = Vec::new();
    let mut flattened = 0;
    let is_plain =
        |element: &OpenElement| matches!(element.tag, Tag::Paragraph | Tag::List(_) | Tag::Item);
    for event in TextMergeStream::new(Parser::new_ext(text, Options::ENABLE_TABLES)) {
        let node = match event {
            Event::Start(tag) if open.len() < MOST_DEPTH => {
                open.push(OpenElement { tag, children: Vec::new() });
                continue;
            }
            Event::Start(_) => {
                flattened += 1;
                continue;
            }
            Event::End(_) if flattened > 0 => {
                flattened -= 1;
                continue;
            }
            Event::End(_) => open.pop().map(|ended| element(ended, link)).unwrap_or_default(),
            Event::Code(code) => html! { <code>{ &*code }</code> },
            Event::Text(text) if open.iter().all(is_plain) => running_text(&text),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Html::from(&*text),
            Event::HardBreak => html! { <br /> },
            _ => " ".into(),
        };
        open.last_mut().map_or(&mut blocks, |parent| &mut parent.children).push(node);
    }
    html! { <div class="prose">{ for blocks }</div> }
}

fn element(OpenElement { tag, children }: OpenElement, link: Linker) -> Html {
    let name = match tag {
        Tag::Link { dest_url, .. } => return anchor(&dest_url, children, link),
        Tag::TableHead => return html! { <thead><tr>{ for children }</tr></thead> },
        Tag::Table(_) => "table",
        Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        _ => "span",
    };
    html! { <@{name}>{ for children }</@> }
}

fn anchor(target: &str, children: Vec<Html>, link: Linker) -> Html {
    let address = if is_web_address(target) { Some(target.into()) } else { link(target) };
    match address {
        Some(href) => {
            html! { <a {href} target="_blank" rel="noreferrer noopener">{ for children }</a> }
        }
        None => html! { <span>{ for children }</span> },
    }
}
