//! Opens what an address, a link, a save or the user's files hold.

use gloo::net::http::Request;
use gloo::utils::window;
use js_sys::Array;
use stagelab::files::{Unreadable, base_name};
use stagelab::lab::view::View;
use stagelab::lab::{Answer, Command, Question, Trouble};
use stagelab::model::ObjectKind;
use stagelab::scenario::{Experiment, from_fragment};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, Url, UrlSearchParams};
use yew::platform::spawn_local;

use super::Whole;
use super::browser::{load, remember, remembered, set_address};
use super::whole::entries;
use crate::dialogs::{Dialog, tasks};
use crate::examples::EXAMPLES;
use crate::page::Page;
use crate::state::{Action, Tab};

const MAX_SCENARIO_BYTES: f64 = 50e6;

async fn fetch(url: &str) -> Result<Blob, Unreadable> {
    let failed = |cause: String| Unreadable::new(cause, "Check the link, or download the file and open that.");
    let request = Request::get(url).referrer_policy(web_sys::ReferrerPolicy::NoReferrer).send().await;
    let response =
        request.map_err(|_| failed("its server cannot be reached, or does not share it with other sites".into()))?;
    if !response.ok() {
        return Err(failed(format!("its server answers {}", response.status())));
    }
    let blob = JsFuture::from(web_sys::Response::from(response).blob().unwrap_throw()).await;
    blob.map(JsCast::unchecked_into).map_err(|_| failed("the download broke off".into()))
}

pub async fn text_of(file: Blob) -> Result<String, Unreadable> {
    if file.size() > MAX_SCENARIO_BYTES {
        return Err(Unreadable::new("it is longer than 50 MB", "Load its rows from a `file`."));
    }
    gloo::file::futures::read_as_text(&file.into())
        .await
        .map_err(|error| Unreadable::new(error.to_string(), "Choose it again."))
}

/// A save's head and files.
pub async fn stored(id: &str) -> Result<(String, Vec<(String, Blob)>), Unreadable> {
    let both = JsFuture::from(load(id))
        .await
        .map_err(|_| Unreadable::new("the browser's storage no longer has it, or does not answer", ""))?;
    let both = Array::from(&both);
    Ok((both.get(0).as_string().unwrap_or_default(), entries(&both.get(1).unchecked_into())))
}

impl Whole {
    pub async fn of_save(id: &str) -> Result<Whole, Unreadable> {
        let (head, files) = stored(id).await?;
        let damaged = |problem| Unreadable { hint: "You can still download it, under Open.".into(), ..problem };
        Ok(Whole { experiment: Experiment::read(head.as_bytes()).map_err(damaged)?, files })
    }
}

pub fn unopened(what: &str, problem: Unreadable) -> Trouble {
    Trouble::new(format!("{what} cannot be opened: {}.", problem.cause), problem.hint)
}

/// `None` for a fragment that is not a share link's.
async fn of_fragment(fragment: &str) -> Option<Result<Whole, Unreadable>> {
    Some(match from_fragment(fragment)? {
        Ok(bytes) => Whole::of_file(gloo::file::Blob::new(&*bytes).as_ref()).await,
        Err(problem) => Err(problem),
    })
}

fn query() -> UrlSearchParams {
    UrlSearchParams::new_with_str(&window().location().search().unwrap_or_default()).unwrap_throw()
}

impl Page {
    pub fn cannot_open(&self, what: &str, problem: Unreadable) {
        self.dispatch(Action::Open(Dialog::Trouble(unopened(what, problem))));
    }

    /// One of the site's own files.
    pub async fn read(&self, path: &str) -> Result<String, Unreadable> {
        let file = JsFuture::from(self.engine.host.read(path)).await;
        let missing = |_| {
            Unreadable::new("the site does not have it, or cannot be reached", "Check the link and the connection.")
        };
        text_of(file.map_err(missing)?.unchecked_into()).await
    }

    /// A scenario that comes with the site, by its folder and name.
    pub async fn shipped(&self, folder: &str, name: &str) -> Result<String, Unreadable> {
        match name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-') {
            true => self.read(&format!("{folder}/{name}.toml")).await,
            false => Err(Unreadable::new("there is none of that name", "Check the link.")),
        }
    }

    /// What the address holds or names, if anything.
    pub async fn addressed(&self) -> Option<Result<Whole, Trouble>> {
        let hash = window().location().hash().unwrap_or_default();
        let (what, whole) = match (of_fragment(&hash).await, query().get("scenario"), query().get("rule")) {
            (Some(whole), ..) => ("The link".into(), whole),
            (_, Some(address), _) => (format!("The scenario {address}"), self.fetch_scenario(&address).await),
            (.., rule) => {
                let (rule, text) = (rule.as_ref()?, self.shipped("rules", rule.as_ref()?).await);
                (format!("The rule {rule}"), text.map(|text| Whole::of_text(&text, 0)))
            }
        };
        Some(whole.map_err(|problem| unopened(&what, problem)))
    }

    /// Shows an experiment. `id` is its save, and one that `is_own` is saved even if it never changes.
    /// A scenario with faults opens in the editor, where they are listed.
    pub fn show(&self, Whole { experiment, files }: Whole, id: Option<String>, is_own: bool) {
        let (page, Experiment { text, draft, step, view, variants, .. }) = (self.clone(), experiment);
        remember(id.as_deref(), step > 0);
        self.dispatch(Action::Opening { id, pristine: (!is_own).then(|| draft.as_deref().unwrap_or(&text).into()) });
        self.engine.set_files(&files);
        self.engine.send(Command::Open(text.clone(), step, variants), move |answer| match answer {
            Answer::Trouble(_) => {
                let own = page.clone();
                page.engine.send(Command::Open("format = 1\n".into(), 0, Vec::new()), move |_| {
                    own.dispatch(Action::Opened { draft: Some(text.into()), tab: Tab::Text })
                });
            }
            _ => page.dispatch(Action::Opened { draft: draft.map(Into::into), tab: Tab::named(&view) }),
        });
    }

    pub fn open(&self, whole: Whole, is_own: bool) {
        set_address("");
        self.show(whole, None, is_own);
    }

    pub async fn reopen(&self, id: String, from_the_start: bool) -> bool {
        match Whole::of_save(&id).await {
            Ok(mut whole) => {
                whole.experiment.step *= usize::from(!from_the_start);
                self.show(whole, Some(id), false);
                true
            }
            Err(problem) => {
                self.cannot_open("The saved experiment", problem);
                false
            }
        }
    }

    /// Opens what this tab had before a reload, or what its address names, or else the first example.
    pub async fn start(self) {
        if query().has("present") {
            self.dispatch(Action::Present(true));
        }
        if let Some((id, has_died)) = remembered()
            && self.reopen(id, has_died).await
        {
            let notice = "The page was reloaded before this experiment had opened, perhaps for lack of memory. Nothing is lost; it stands at its start.";
            if has_died {
                self.dispatch(Action::Notice(Some(notice.into())));
            }
            return;
        }
        let step = query().get("step").and_then(|step| step.trim().parse().ok());
        match self.addressed().await {
            Some(Ok(mut whole)) => {
                whole.experiment.step = step.unwrap_or(whole.experiment.step);
                return self.show(whole, None, false);
            }
            Some(Err(trouble)) => self.dispatch(Action::Open(Dialog::Trouble(trouble))),
            None => {
                if let Some(name) = query().get("lesson")
                    && self.open_lesson(&name).await
                {
                    return;
                }
            }
        }
        let mut example = Whole::of_text(EXAMPLES[0].text, step.unwrap_or(EXAMPLES[0].step));
        example.experiment.view = if query().has("learn") { Tab::Learn } else { Tab::Flow }.name().into();
        self.show(example, None, false);
        if !super::library::experiments().await.is_empty() {
            self.dispatch(Action::Notice(Some("Your earlier experiments are under Open.".into())));
        }
    }

    /// Data files are fetched unasked from the scenario's own site only.
    pub async fn fetch_scenario(&self, address: &str) -> Result<Whole, Unreadable> {
        let url = Url::new_with_base(address, &window().location().href().unwrap_or_default())
            .map_err(|_| Unreadable::new("that is not an address", "Check the link."))?;
        if let Some(whole) = of_fragment(&url.hash()).await {
            return whole;
        }
        let mut whole = Whole::of_text(&text_of(fetch(&url.href()).await?).await?, 0);
        let Answer::Files(names) = self.engine.ask(Question::Check(whole.experiment.text.clone())).await else {
            return Ok(whole);
        };
        for name in names {
            if let Some(file) = Url::new_with_base(&name, &url.href()).ok().filter(|file| file.origin() == url.origin())
                && let Ok(contents) = fetch(&file.href()).await
            {
                whole.files.push((name, contents));
            }
        }
        Ok(whole)
    }

    /// Fetches a data file from another site, after the user has said so.
    pub async fn fetch_file(self, address: String) {
        match fetch(&address).await {
            Ok(contents) => self.supply(&address, &contents),
            Err(problem) => self.cannot_open(&address, problem),
        }
    }

    /// Hands over a file that the scenario names.
    pub fn supply(&self, name: &str, contents: &Blob) {
        self.engine.add_file(name, contents);
        self.command(Command::Resume);
    }

    /// Keeps a file for a new step, under a name that no earlier step's file has.
    pub fn keep_file(&self, file: &File) -> String {
        let name = file.name();
        let (stem, extension) = name
            .rsplit_once('.')
            .map_or((name.as_str(), String::new()), |(stem, extension)| (stem, format!(".{extension}")));
        let mut names =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{stem} ({number}){extension}")));
        let free = names.find(|name| !self.engine.files().has(&name.into())).unwrap_or_default();
        self.engine.add_file(&free, file);
        free
    }

    /// Takes any mix of a scenario or experiment and data files. `onto` is the DataSource that they were dropped on.
    pub fn receive_files(&self, mut files: Vec<File>, view: &View, onto: Option<&str>) {
        let ends = |file: &File, end: &str| file.name().to_lowercase().ends_with(end);
        if let Some(at) = files.iter().position(|file| ends(file, ".toml") || ends(file, ".stagelab")) {
            let (page, main) = (self.clone(), files.remove(at));
            return spawn_local(async move {
                let whole = if ends(&main, ".toml") {
                    text_of(main.clone().into()).await.map(|text| Whole::of_text(&text, 0))
                } else {
                    Whole::of_file(&main).await
                };
                match whole {
                    Ok(mut whole) => {
                        whole.files.extend(files.into_iter().map(|file| (file.name(), file.into())));
                        page.open(whole, true);
                    }
                    Err(problem) => page.cannot_open(&main.name(), problem),
                }
            });
        }
        for file in files.iter().rev() {
            if view.missing_files.iter().any(|name| base_name(name) == file.name()) {
                self.supply(&file.name(), file);
                continue;
            }
            let (name, source) = (
                self.keep_file(file),
                onto.and_then(|onto| view.object(onto)).filter(|source| source.kind == ObjectKind::DataSource),
            );
            self.dispatch(Action::Open(
                source.map_or(Dialog::Import(name.clone()), |source| tasks::load_file(source, Some(&name)).into()),
            ));
        }
    }
}
