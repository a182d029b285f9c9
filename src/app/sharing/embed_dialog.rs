//! The Embed dialog: the HTML that shows this scenario in another page, as the `<stage-lab>`
//! element or as an iframe. `docs/embedding.md` describes both.

use stagelab::lab::Moment;
use stagelab::lab::view::View;
use stagelab::message;
use stagelab::message::Message;
use stagelab::model::Node;
use web_sys::Url;
use yew::prelude::*;

use super::copy_button::CopyButton;
use super::link::use_link;
use super::link_data::link_data;
use crate::dialogs::Frame;
use crate::forms::{Control, Input, form, names_of};
use crate::page::use_page;
use crate::state::{PageState, UserWork};
use crate::widgets::notes;

/// An attribute of the element, or a parameter of the iframe's address. A flag's value is empty.
type EmbedParameter = (&'static str, String);

#[derive(PartialEq, Properties)]
pub struct EmbedDialogProps {
    pub state: PageState,
}

#[component]
pub fn EmbedDialog(EmbedDialogProps { state }: &EmbedDialogProps) -> Html {
    let page = use_page();
    let chosen = use_state(|| Node::table::<String>([]));
    let link = use_link(state);
    let Some(link) = link else { return Html::default() };

    // Nobody can supply a file to an embedded view, so only a link with all data will do.
    let address = link.address.as_deref().filter(|_| link.has_all_data());
    let parameters = parameters(&chosen, state.view.now);
    let snippet = if chosen.get("kind").is_some() {
        address.and_then(|address| iframe(&state.view.title, address, &parameters))
    } else {
        element(&page.engine.host.site(), &state.work, address, &parameters)
    };

    let setter = chosen.setter();
    let onchange = Callback::from(move |node| setter.set(node));
    html! {
        <Frame title={message!(EmbedDialogTitle)} wide=true>
            <p>{ message!(EmbedDialogIntro) }</p>
            { form(&page, &controls(&state.view), &chosen, &[], &onchange) }
            if let Some(snippet) = snippet {
                <textarea
                    aria-label={message!(EmbedDialogHtml)}
                    rows="8"
                    wrap="off"
                    readonly=true
                    value={snippet.clone()}
                />
                { link_data(&link) }
                <div class="buttons end">
                    <CopyButton label={message!(EmbedDialogCopy)} text={snippet} />
                </div>
            } else {
                { notes(&[message!(EmbedDialogTooBig)]) }
            }
        </Frame>
    }
}

fn controls(view: &View) -> [Control; 4] {
    let kinds = vec![
        (String::new(), message!(EmbedDialogAsElement)),
        ("frame".into(), message!(EmbedDialogAsIframe)),
    ];
    let themes = vec![
        (String::new(), message!(EmbedDialogReadersTheme)),
        ("light".into(), message!(EmbedDialogLightTheme)),
        ("dark".into(), message!(EmbedDialogDarkTheme)),
    ];
    let objects = view.objects.iter().map(|object| object.name.clone());
    let providers = view.providers.iter().map(|provider| provider.name.clone());
    let cards = Input::Names(objects.chain(providers).collect());
    [
        Input::Choice(kinds).at("kind", message!(EmbedDialogAs), Message::default()),
        Input::Choice(themes).at("theme", message!(EmbedDialogTheme), Message::default()),
        cards.at("objects", message!(EmbedDialogObjects), message!(EmbedDialogObjectsHelp)),
        Input::Flag.at("autoplay", message!(EmbedDialogAutoplay), Message::default()),
    ]
}

/// The user's moment, and whatever they have chosen that differs from its default.
fn parameters(chosen: &Node, now: Moment) -> Vec<EmbedParameter> {
    let mut parameters = vec![("step", now.step.to_string())];
    if now.beat > 0 {
        parameters.push(("beat", now.beat.to_string()));
    }
    let objects = names_of(chosen.get("objects"));
    if !objects.is_empty() {
        parameters.push(("objects", objects.join(",")));
    }
    if let Some(theme) = chosen.get("theme").and_then(Node::scalar) {
        parameters.push(("theme", theme.into()));
    }
    if chosen.get("autoplay") == Some(&true.into()) {
        parameters.push(("autoplay", String::new()));
    }
    parameters
}

/// A script tag and a `<stage-lab>` element. `None` if that needs a link and there is none.
fn element(
    site: &str,
    work: &UserWork,
    link: Option<&str>,
    parameters: &[EmbedParameter],
) -> Option<String> {
    let script = escaped(&Url::new_with_base("stage-lab.js", site).ok()?.href());
    let mut html = format!("<script type=\"module\" src=\"{script}\"></script>\n<stage-lab");
    for (name, value) in parameters {
        html += &format!(" {name}");
        if !value.is_empty() {
            html += &format!("=\"{}\"", escaped(value));
        }
    }

    // The scenario stands inline, unless it has data files or text that could end its script tag.
    let text = work.text.trim_end();
    if work.files.is_empty() && !text.contains("</") && !text.contains("<!--") {
        html += &format!(">\n<script type=\"application/toml\">\n{text}\n</script>\n");
    } else {
        html += &format!(" src=\"{}\">", escaped(link?));
    }
    Some(html + "</stage-lab>")
}

fn iframe(title: &str, link: &str, parameters: &[EmbedParameter]) -> Option<String> {
    const LAYOUT: &str = r#"loading="lazy" width="100%" height="640" style="border: 0""#;

    let (site, fragment) = link.split_once('#')?;
    let mut query = String::from("embed");
    for (name, value) in parameters {
        query += &format!("&{name}={}", js_sys::encode_uri_component(value));
    }
    let address = escaped(&format!("{site}?{query}#{fragment}"));
    let title = escaped(title);
    Some(format!(r#"<iframe title="{title}" {LAYOUT} src="{address}"></iframe>"#))
}

/// For the value of an attribute between double quotes.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;")
}
