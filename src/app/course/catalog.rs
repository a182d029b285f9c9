//! The lessons that come with the page. Their files are fetched one at a time.

use stagelab::model::Node;
use yew::platform::spawn_local;

use super::progress::{Record, Standing};
use crate::keeping::{Whole, navigate, parameter};
use crate::page::Page;
use crate::snapshot::Snapshot;
use crate::state::Tab;
use crate::view_settings::ViewSetting;

const COURSE: &str = include_str!("../../../www/lessons/course.txt");
/// Each lesson has one save, for the latest attempt.
const ATTEMPT: &str = "lesson-";
/// The store gives a copy the id of its original, this sign and a number.
const COPY: char = '~';

#[derive(Clone, Copy, PartialEq)]
pub struct Entry {
    /// Counts from 1.
    pub number: usize,
    pub chapter: &'static str,
    pub name: &'static str,
    pub title: &'static str,
    pub topic: &'static str,
}

/// Whether a save is the one that its lesson goes on with. A copy that a second tab has made is not.
pub fn is_attempt(id: &str) -> bool {
    id.starts_with(ATTEMPT) && !id.contains(COPY)
}

impl Entry {
    pub fn all() -> Vec<Entry> {
        let (mut all, mut chapter) = (Vec::new(), "");
        for line in COURSE.lines() {
            match line.split(" | ").collect::<Vec<_>>()[..] {
                [name, title, topic] => {
                    all.push(Entry { number: all.len() + 1, chapter, name, title, topic })
                }
                _ => chapter = line.strip_prefix("# ").unwrap_or(chapter),
            }
        }
        all
    }

    pub fn of_save(id: &str) -> Option<Entry> {
        let name = id.strip_prefix(ATTEMPT)?.split(COPY).next()?;
        Entry::all().into_iter().find(|entry| entry.name == name)
    }

    pub fn next(self) -> Option<Entry> {
        Entry::all().get(self.number).copied()
    }
}

impl Page {
    /// An unfinished attempt at a lesson, or else a new one, with the id of its save.
    pub async fn attempt_at(&self, name: &str) -> Option<(Snapshot, String)> {
        let id = format!("{ATTEMPT}{name}");
        let is_unfinished = |attempt: &Snapshot| {
            Record::of(name).standing != Standing::New
                && attempt.place.settings.get::<Node>(ViewSetting::LessonFinished).is_none()
        };
        if let Some(mut attempt) =
            Whole::of_save(&id).await.ok().map(Snapshot::of).filter(is_unfinished)
        {
            attempt.place.tab = Tab::Flow;
            return Some((attempt, id));
        }
        let text = self.shipped("lessons", name).await;
        let text = text
            .map_err(|problem| self.cannot_open(&format!("The lesson {name}"), problem))
            .ok()?;
        Some((Snapshot::of(Whole::of_text(&text, 0)), id))
    }

    pub fn take_lesson(&self, entry: Entry) {
        let page = self.clone();
        spawn_local(async move {
            if let Some((attempt, id)) = page.attempt_at(entry.name).await {
                navigate(&format!(
                    "?lesson={}{}",
                    entry.name,
                    parameter("present").map_or("", |_| "&present")
                ));
                page.show(attempt, Some(id));
            }
        });
    }
}
