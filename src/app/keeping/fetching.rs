//! Gets what an address names: a link's experiment, a scenario with its data files, or one of the site's own files.

use gloo::net::http::Request;
use gloo::utils::window;
use stagelab::files::Unreadable;
use stagelab::lab::Notice;
use stagelab::lab::questions::CheckScenario;
use stagelab::scenario::from_fragment;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Url};

use super::browser::parameter;
use super::{Whole, text_of, unopened};
use crate::page::Page;

async fn fetch(url: &str) -> Result<Blob, Unreadable> {
    let failed = |cause: String| {
        Unreadable::new(cause, "Check the link, or download the file and open that.")
    };
    let request =
        Request::get(url).referrer_policy(web_sys::ReferrerPolicy::NoReferrer).send().await;
    let response = request.map_err(|_| {
        failed("its server cannot be reached, or does not share it with other sites".into())
    })?;
    if !response.ok() {
        return Err(failed(format!("its server answers {}", response.status())));
    }
    let blob = JsFuture::from(web_sys::Response::from(response).blob().unwrap_throw()).await;
    blob.map(JsCast::unchecked_into).map_err(|_| failed("the download broke off".into()))
}

/// `None` for a fragment that is not a share link's.
async fn of_fragment(fragment: &str) -> Option<Result<Whole, Unreadable>> {
    Some(match from_fragment(fragment)? {
        Ok(bytes) => Whole::of_file(gloo::file::Blob::new(&*bytes).as_ref()).await,
        Err(problem) => Err(problem),
    })
}

impl Page {
    /// One of the site's own files.
    pub async fn read(&self, path: &str) -> Result<String, Unreadable> {
        let file = JsFuture::from(self.engine.host.read(path)).await;
        let missing = |_| {
            Unreadable::new(
                "the site does not have it, or cannot be reached",
                "Check the link and the connection.",
            )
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
    pub async fn addressed(&self) -> Option<Result<Whole, Notice>> {
        let hash = window().location().hash().unwrap_or_default();
        let (what, whole) =
            match (of_fragment(&hash).await, parameter("scenario"), parameter("rule")) {
                (Some(whole), ..) => ("The link".into(), whole),
                (_, Some(address), _) => {
                    (format!("The scenario {address}"), self.fetch_scenario(&address).await)
                }
                (.., rule) => {
                    let (rule, text) =
                        (rule.as_ref()?, self.shipped("rules", rule.as_ref()?).await);
                    (format!("The rule {rule}"), text.map(|text| Whole::of_text(&text, 0)))
                }
            };
        Some(whole.map_err(|problem| unopened(&what, problem)))
    }

    /// Data files are fetched unasked from the scenario's own site only.
    pub async fn fetch_scenario(&self, address: &str) -> Result<Whole, Unreadable> {
        let url = Url::new_with_base(address, &window().location().href().unwrap_or_default())
            .map_err(|_| Unreadable::new("that is not an address", "Check the link."))?;
        if let Some(whole) = of_fragment(&url.hash()).await {
            return whole;
        }
        let mut whole = Whole::of_text(&text_of(fetch(&url.href()).await?).await?, 0);
        let Some(names) = self.engine.answer_to(CheckScenario(whole.experiment.text.clone())).await
        else {
            return Ok(whole);
        };
        for name in names {
            if let Some(file) = Url::new_with_base(&name, &url.href())
                .ok()
                .filter(|file| file.origin() == url.origin())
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
            Ok(contents) => self.supply(address, contents).await,
            Err(problem) => self.cannot_open(&address, problem),
        }
    }
}
