//! Opens a lesson of the course: the attempt that the learner has left unfinished, or a new one.

use stagelab::model::Node;
use yew::platform::spawn_local;

use super::progress::{LessonProgress, LessonStatus};
use crate::browser::{navigate, parameter};
use crate::lessons::{LessonEntry, attempt_id};
use crate::page::{Page, Resource};
use crate::state::{Bundle, Snapshot, Tab, ViewSetting};

impl Page {
    /// An unfinished attempt at a lesson, or else a new one, with the id of its save.
    pub async fn attempt_at(&self, lesson: &str) -> Option<(Snapshot, String)> {
        let id = attempt_id(lesson);
        if let Ok(mut attempt) = Bundle::of_save(&id).await.map(Snapshot::of)
            && is_unfinished(lesson, &attempt)
        {
            attempt.place.tab = Tab::Flow;
            return Some((attempt, id));
        }
        match self.shipped("lessons", lesson).await {
            Ok(text) => Some((Snapshot::of(Bundle::of_text(&text, 0)), id)),
            Err(problem) => {
                self.cannot_open(Resource::Lesson(lesson), problem);
                None
            }
        }
    }

    pub fn take_lesson(&self, entry: LessonEntry) {
        let page = self.clone();
        spawn_local(async move {
            let Some((attempt, id)) = page.attempt_at(entry.name).await else { return };
            // A trainer who is presenting goes on presenting.
            let mode = if parameter("present").is_some() { "&present" } else { "" };
            navigate(&format!("?lesson={}{mode}", entry.name));
            page.show(attempt, Some(id));
        });
    }
}

/// A learner who has had their progress forgotten starts anew, even if an attempt is still saved.
fn is_unfinished(lesson: &str, attempt: &Snapshot) -> bool {
    LessonProgress::load(lesson).status != LessonStatus::New
        && attempt.place.settings.get::<Node>(ViewSetting::LessonFinished).is_none()
}
