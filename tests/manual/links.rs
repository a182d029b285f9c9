//! Every relative link leads to a file, and to one of its headings if it names one.

use std::fs;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::{pages, place};

/// The anchors that GitHub gives to a page's headings.
fn anchors(text: &str) -> Vec<String> {
    let mut anchors = Vec::new();
    let mut words = String::new();
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => {
                words += &text.to_lowercase().replace(' ', "-")
            }
            Event::End(TagEnd::Heading(_)) => {
                anchors.push(words.replace(
                    |letter: char| !letter.is_alphanumeric() && !"-_".contains(letter),
                    "",
                ));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn relative_links_resolve() {
    let mut checked = 0;
    let mut dead = Vec::new();
    for page in pages() {
        for (event, span) in Parser::new_ext(&page.1, Options::ENABLE_TABLES).into_offset_iter() {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            if dest_url.contains("://") {
                continue;
            }
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let target = if file.is_empty() { page.0.clone() } else { page.0.with_file_name(file) };
            let has_anchor = || {
                fs::read_to_string(&target)
                    .is_ok_and(|text| anchors(&text).contains(&anchor.into()))
            };
            if !target.exists() || !(anchor.is_empty() || has_anchor()) {
                dead.push(format!("{}: {dest_url} leads nowhere", place(&page, span.start)));
            }
            checked += 1;
        }
    }
    assert!(dead.is_empty() && checked > 0, "\n{}", dead.join("\n"));
}
