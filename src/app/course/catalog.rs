//! Opens a lesson of the course: the attempt that the learner has left unfinished, or a new one.

use stagelab::model::Node;
use yew::platform::spawn_local;

use super::progress::{Record, Standing};
use crate::browser::{navigate, parameter};
use crate::lessons::{LessonEntry, attempt_id};
use crate::page::{Page, Resource};
use crate::state::{Bundle, Snapshot, Tab, ViewSetting};

impl Page {
    /// An unfinished attempt at a lesson, or else a new one, with the id of its save.
    pub async fn attempt_at(&self, name: &str) -> Option<(Snapshot, String)> {
        let id = attempt_id(name);
        let is_unfinished = |attempt: &Snapshot| {
            Record::of(name).standing != Standing::New
                && attempt.place.settings.get::<Node>(ViewSetting::LessonFinished).is_none()
        };
        if let Some(mut attempt) =
            Bundle::of_save(&id).await.ok().map(Snapshot::of).filter(is_unfinished)
        {
            attempt.place.tab = Tab::Flow;
            return Some((attempt, id));
        }
        let text = self.shipped("lessons", name).await;
        let text =
            text.map_err(|problem| self.cannot_open(Resource::Lesson(name), problem)).ok()?;
        Some((Snapshot::of(Bundle::of_text(&text, 0)), id))
    }

    pub fn take_lesson(&self, entry: LessonEntry) {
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
