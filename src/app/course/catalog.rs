//! The lessons that come with the page. Their files are fetched one at a time.

use stagelab::scenario::Experiment;
use yew::platform::spawn_local;

use super::progress::{Record, Standing};
use crate::keeping::{Whole, parameter, set_address};
use crate::page::Page;

const COURSE: &str = include_str!("../../../www/lessons/course.txt");
/// Each lesson has one save, for the latest attempt.
const ATTEMPT: &str = "lesson-";

#[derive(Clone, Copy, PartialEq)]
pub struct Entry {
    /// Counts from 1.
    pub number: usize,
    pub chapter: &'static str,
    pub name: &'static str,
    pub title: &'static str,
    pub topic: &'static str,
}

pub fn is_attempt(id: &str) -> bool {
    id.starts_with(ATTEMPT)
}

impl Entry {
    pub fn all() -> Vec<Entry> {
        let (mut all, mut chapter) = (Vec::new(), "");
        for line in COURSE.lines() {
            match line.split(" | ").collect::<Vec<_>>()[..] {
                [name, title, topic] => all.push(Entry { number: all.len() + 1, chapter, name, title, topic }),
                _ => chapter = line.strip_prefix("# ").unwrap_or(chapter),
            }
        }
        all
    }

    pub fn of_save(id: &str) -> Option<Entry> {
        let name = id.strip_prefix(ATTEMPT)?;
        Entry::all().into_iter().find(|entry| entry.name == name)
    }

    pub fn next(self) -> Option<Entry> {
        Entry::all().get(self.number).copied()
    }
}

impl Page {
    /// Goes on with an unfinished attempt, or else begins anew. False if the lesson cannot be had.
    pub async fn open_lesson(&self, name: &str) -> bool {
        let id = format!("{ATTEMPT}{name}");
        let attempt = Whole::of_save(&id).await.ok().filter(|_| Record::of(name).standing == Standing::Begun);
        let whole = match attempt {
            Some(attempt) => {
                Ok(Whole { experiment: Experiment { view: String::new(), ..attempt.experiment }, ..attempt })
            }
            None => self.shipped("lessons", name).await.map(|text| Whole::of_text(&text, 0)),
        };
        let opened = whole.map(|whole| {
            set_address(&format!("?lesson={name}{}", parameter("present").map_or("", |_| "&present")));
            self.show(whole, Some(id), false);
        });
        opened.map_err(|problem| self.cannot_open(&format!("The lesson {name}"), problem)).is_ok()
    }

    pub fn take_lesson(&self, entry: Entry) {
        let page = self.clone();
        spawn_local(async move { _ = page.open_lesson(entry.name).await });
    }
}
