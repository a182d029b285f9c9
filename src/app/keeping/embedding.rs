//! The HTML that shows this scenario in another page.

use stagelab::lab::Moment;
use stagelab::model::Node;
use web_sys::Url;
use yew::prelude::*;

use super::copy_button::CopyButton;
use super::link_data::link_data;
use super::sharing::Props;
use super::{Whole, use_link};
use crate::dialogs::Frame;
use crate::forms::{Input, form, names_of};
use crate::page::use_page;
use crate::widgets::notes;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;")
}

/// The options that differ from their defaults. One without a value is a flag.
fn options(form: &Node, now: Moment) -> Vec<(&'static str, String)> {
    let objects = names_of(form.get("objects"));
    let all = [
        ("step", Some(now.step.to_string())),
        ("beat", (now.beat > 0).then(|| now.beat.to_string())),
        ("objects", (!objects.is_empty()).then(|| objects.join(","))),
        ("theme", form.get("theme").and_then(Node::scalar).map(String::from)),
        ("autoplay", (form.get("autoplay") == Some(&true.into())).then(String::new)),
    ];
    all.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// The scenario stands inline where HTML leaves it alone, and as a link where not.
fn element(
    site: &str,
    whole: &Whole,
    link: Option<&str>,
    options: &[(&str, String)],
) -> Option<String> {
    let script = Url::new_with_base("stage-lab.js", site).ok()?.href();
    let attribute = |(name, value): &(&str, String)| {
        if value.is_empty() {
            format!(" {name}")
        } else {
            format!(" {name}=\"{}\"", escaped(value))
        }
    };
    let (attributes, text) =
        (options.iter().map(attribute).collect::<String>(), &whole.experiment.text);
    let rest = match whole.files.is_empty() && !text.contains("</") && !text.contains("<!--") {
        true => format!(">\n<script type=\"application/toml\">\n{}\n</script>\n", text.trim_end()),
        false => format!(" src=\"{}\">", escaped(link?)),
    };
    Some(format!(
        "<script type=\"module\" src=\"{}\"></script>\n<stage-lab{attributes}{rest}</stage-lab>",
        escaped(&script)
    ))
}

fn frame(title: &str, link: &str, options: &[(&str, String)]) -> Option<String> {
    let query: String = options
        .iter()
        .map(|(name, value)| format!("&{name}={}", js_sys::encode_uri_component(value)))
        .collect();
    let (site, fragment) = link.split_once('#')?;
    let address = escaped(&format!("{site}?embed{query}#{fragment}"));
    Some(format!(
        "<iframe title=\"{}\" loading=\"lazy\" width=\"100%\" height=\"640\" style=\"border: 0\" src=\"{address}\"></iframe>",
        escaped(title)
    ))
}

#[component]
pub fn Embedding(Props { state }: &Props) -> Html {
    let page = use_page();
    let chosen = use_state(|| Node::table::<String>([]));
    let link = use_link(state);
    let Some(link) = link else { return Html::default() };
    let (whole, site, view) = (state.snapshot().to_whole(), page.engine.host.site(), &state.view);
    let names = view
        .objects
        .iter()
        .map(|own| own.name.clone())
        .chain(view.providers.iter().map(|own| own.name.clone()));
    let controls = [
        Input::choice(&[("", "A script tag and an element"), ("frame", "A plain iframe")])
            .at("kind", "As", ""),
        Input::choice(&[("", "The reader's"), ("light", "Light"), ("dark", "Dark")])
            .at("theme", "Theme", ""),
        Input::Names(names.collect()).at("objects", "Show only", "With none ticked, it shows all."),
        Input::Flag.at("autoplay", "Play by itself", ""),
    ];
    let data = link_data(&link);
    let (options, link) =
        (options(&chosen, view.now), link.address.clone().filter(|_| link.has_all_data()));
    let snippet = match chosen.get("kind") {
        Some(_) => link.and_then(|link| frame(&view.title, &link, &options)),
        None => element(&site, &whole, link.as_deref(), &options),
    };
    let setter = chosen.setter();
    html! {
        <Frame title="Embed" wide=true>
            <p>{ "A live demo for your own page. It starts where you stand." }</p>
            { form(&page, &controls, &chosen, &[], &Callback::from(move |node| setter.set(node))) }
            if let Some(snippet) = snippet {
                <textarea
                    aria-label="HTML"
                    rows="8"
                    wrap="off"
                    readonly=true
                    value={snippet.clone()}
                />
                { data }
                <div class="buttons end"><CopyButton label="Copy the HTML" text={snippet} /></div>
            } else {
                { notes(&["This scenario or its data is too big to stand in a page. Put its files on your site, and name the scenario in `src`."]) }
            }
        </Frame>
    }
}
