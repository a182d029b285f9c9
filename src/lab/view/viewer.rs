//! Puts the whole view together, and keeps what is costly to work out again.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::arranged::Arranged;
use super::{Arrangement, ChainView, LessonView, query};
use super::{
    DtpView, FieldView, ObjectView, ProviderView, QueryView, StepView, Story, Summary, TableId,
    TableView,
};
use crate::engine::report::Report;
use crate::engine::{Refusal, Table};
use crate::files::TextTable;
use crate::lab::{Lab, Moment, Notice};
use crate::model::format::Inventory;
use crate::model::{Model, Node};
use crate::scenario::PageControl;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// Grows with every view, so that the page knows when to ask again.
    pub serial: u32,
    /// Changes with the scenario's text.
    pub fingerprint: u32,
    pub title: String,
    pub about: String,
    pub lesson: Option<Rc<LessonView>>,
    /// Whether the steps after a lesson's situation are its solution.
    pub shows_solution: bool,
    /// The controls that the page leaves out.
    pub hidden: Vec<PageControl>,
    pub now: Moment,
    pub length: usize,
    /// Whether the session waits for the page to ask for the next beat.
    pub paced: bool,
    pub playing: bool,
    /// Whether the clock runs, and its time if the model has any use for one.
    pub is_ticking: bool,
    pub time: Option<String>,
    pub chains: Vec<ChainView>,
    /// The steps around the present one.
    pub steps: Vec<StepView>,
    /// The step that is running or ended last.
    pub story: Option<Story>,
    /// Why the next step cannot be read.
    pub notice: Option<Notice>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The data files that the scenario names, and those of them that are not there.
    pub files: Vec<String>,
    pub missing_files: Vec<String>,
    /// The data file that the next step reads.
    pub next_file: Option<String>,
    /// What forms need to know of the model.
    pub inventory: Inventory,
    pub fields: Vec<FieldView>,
    pub objects: Vec<Rc<ObjectView>>,
    pub dtps: Vec<Rc<DtpView>>,
    pub providers: Vec<Rc<ProviderView>>,
}

impl View {
    pub fn object(&self, name: &str) -> Option<&Rc<ObjectView>> {
        self.objects.iter().find(|object| object.name == name)
    }

    pub fn dtp(&self, name: &str) -> Option<&Rc<DtpView>> {
        self.dtps.iter().find(|dtp| dtp.name == name)
    }

    /// Whether an object, DTP, provider or chain has this name.
    pub fn has_card(&self, name: &str) -> bool {
        let mut others = self
            .providers
            .iter()
            .map(|own| &own.name)
            .chain(self.chains.iter().map(|own| &own.name));
        self.object(name).is_some() || self.dtp(name).is_some() || others.any(|own| own == name)
    }

    pub fn shows(&self, control: PageControl) -> bool {
        !self.hidden.contains(&control)
    }

    /// With only the objects, providers and chains of these names, the ends of the DTPs among the names,
    /// and the DTPs between all those. No names leave it whole.
    pub fn only(mut self, names: &[String]) -> View {
        let named = self.dtps.iter().filter(|dtp| names.contains(&dtp.name));
        let ends: Vec<_> = named.flat_map(|dtp| [dtp.source.clone(), dtp.target.clone()]).collect();
        let is_kept =
            |name: &String| names.is_empty() || names.contains(name) || ends.contains(name);
        self.objects.retain(|object| is_kept(&object.name));
        self.dtps.retain(|dtp| is_kept(&dtp.source) && is_kept(&dtp.target));
        self.chains.retain(|chain| is_kept(&chain.name));
        self.providers.retain(|provider| is_kept(&provider.name));
        self
    }
}

/// The last query with its result, for scrolling.
struct LastQuery {
    step: Node,
    /// The view that was the latest when it ran.
    serial: u32,
    view: Rc<QueryView>,
    report: Report,
}

#[derive(Default)]
pub struct Viewer {
    serial: u32,
    /// How many beats each step had when it last ran, in the text with this fingerprint.
    beats: (u32, Vec<usize>),
    /// Each provider's totals, with the model and the revision of the stores that they were made from.
    summaries: HashMap<String, (Rc<Model>, u64, Summary)>,
    query: Option<LastQuery>,
    /// The lesson as it stood when so many steps had ended.
    lesson: Option<(usize, Rc<LessonView>)>,
    arranged: Option<Arranged>,
}

impl Viewer {
    pub fn view(&mut self, lab: &Lab) -> View {
        let (scenario, model) = (lab.scenario(), lab.warehouse().model());
        self.serial += 1;
        let fingerprint =
            BuildHasherDefault::<DefaultHasher>::default().hash_one(&scenario.text) as u32;
        let ended = lab.played[..lab.position()].iter().map(|played| played.beats.len());
        let later = self
            .beats
            .1
            .iter()
            .copied()
            .skip(lab.position())
            .filter(|_| self.beats.0 == fingerprint);
        self.beats = (fingerprint, ended.chain(later).collect());
        self.summaries.retain(|_, summary| Rc::ptr_eq(&summary.0, model));
        let before =
            self.lesson.take().filter(|before| lab.is_running() && before.0 == lab.position());
        let lesson = LessonView::of(lab, before.as_ref().map(|before| &*before.1)).map(Rc::new);
        self.lesson = lesson.clone().map(|lesson| (lab.position(), lesson));
        let missing_files = scenario
            .file_names()
            .filter(|name| lab.files.open(name).is_err())
            .map(String::from)
            .collect();
        let object = |object: &Rc<crate::model::Object>| {
            let is_read = |dtp: &Rc<crate::model::Dtp>| {
                dtp.source.name == object.name
                    || dtp.transformation.lookups().any(|store| *store == object.name)
            };
            let is_end = (!model.dtps.values().any(is_read)
                && object.role() != crate::model::Role::Master)
                || object.role() == crate::model::Role::Additive;
            let summary =
                is_end.then(|| self.summary(lab, &object.name, std::iter::once(&object.name)));
            Rc::new(ObjectView::of(lab, object, summary.unwrap_or_default()))
        };
        let objects = model.objects.values().map(object).collect();
        let provider = |provider: &Rc<crate::model::VirtualProvider>| {
            Rc::new(ProviderView::of(
                model,
                provider,
                self.summary(lab, &provider.name, provider.stores().map(|store| &store.name)),
            ))
        };
        View {
            lesson,
            hidden: scenario.lesson.as_ref().map(|own| own.hidden.clone()).unwrap_or_default(),
            providers: model.providers.values().map(provider).collect(),
            serial: self.serial,
            fingerprint,
            files: scenario.file_names().map(String::from).collect(),
            time: (!model.chains.is_empty()
                || model.objects.values().any(|object| object.extractor.is_some()))
            .then(|| lab.warehouse().time_text(lab.warehouse().now())),
            chains: model
                .chains
                .values()
                .map(|chain| ChainView::of(lab.warehouse(), chain))
                .collect(),
            title: scenario.title.clone(),
            about: scenario.about.clone(),
            now: lab.now(),
            length: scenario.steps.len(),
            steps: StepView::around(lab, &self.beats.1),
            story: Story::of(lab),
            missing_files,
            next_file: scenario
                .files()
                .find(|(step, _)| *step == lab.position())
                .map(|(_, name)| name.into()),
            inventory: Inventory::of(model),
            fields: FieldView::all(model.fields.values()),
            objects,
            dtps: model.dtps.values().map(|dtp| Rc::new(DtpView::of(lab, dtp))).collect(),
            ..View::default()
        }
    }

    fn summary<'a>(
        &mut self,
        lab: &Lab,
        provider: &str,
        stores: impl Iterator<Item = &'a String>,
    ) -> Summary {
        let warehouse = lab.warehouse();
        let revision = stores.map(|store| warehouse.store(store).revision).max().unwrap_or(0);
        if self.summaries.get(provider).is_none_or(|known| known.1 != revision) {
            self.summaries.insert(
                provider.into(),
                (warehouse.model().clone(), revision, Summary::of(warehouse, provider)),
            );
        }
        self.summaries[provider].2.clone()
    }

    /// Runs a query, unless it is the last one and nothing has happened since.
    pub fn run_query(&mut self, lab: &Lab, step: &Node) -> Result<Rc<QueryView>, Notice> {
        if let Some(last) =
            self.query.as_ref().filter(|last| last.step == *step && last.serial == self.serial)
        {
            return Ok(last.view.clone());
        }
        let (view, report) = query::run(lab, step)?;
        let view = Rc::new(view);
        self.query =
            Some(LastQuery { step: step.clone(), serial: self.serial, view: view.clone(), report });
        self.arranged = None;
        Ok(view)
    }

    pub fn rows(
        &self,
        lab: &Lab,
        name: &str,
        offset: usize,
        limit: usize,
    ) -> Result<(TextTable, usize), Refusal> {
        match self
            .query
            .as_ref()
            .map(|last| &last.report)
            .filter(|_| TableId::from(name) == TableId::LastQuery)
        {
            Some(report) => {
                Ok((report.display(offset..offset.saturating_add(limit)), report.rows.len()))
            }
            None => {
                lab.warehouse().table(name).map(|table| (table.text(offset, limit), table.count))
            }
        }
    }

    /// The rows of a table or of the last query from `offset` on, sorted and filtered.
    pub fn window(
        &mut self,
        lab: &Lab,
        id: &TableId,
        offset: usize,
        arrangement: &Arrangement,
    ) -> Result<Rc<TableView>, Notice> {
        let is_query = *id == TableId::LastQuery;
        // A scrolled query may ask for its rows before it asks for its result again.
        if let Some(last) = self.query.as_ref().filter(|_| is_query) {
            self.run_query(lab, &last.step.clone())?;
        }
        if let Some(LastQuery { report, .. }) = self.query.as_ref().filter(|_| is_query) {
            let table = Table::of_rows(report.fields.clone(), report.rows.clone());
            let order = Arranged::positions(&mut self.arranged, lab, (id, &table), arrangement)?;
            return Ok(Rc::new(query::window(report, offset, order)));
        }
        let warehouse = lab.warehouse();
        let (name, table) =
            id.open(warehouse).map_err(|refusal| Notice::of_refusal(&refusal, warehouse))?;
        let order = Arranged::positions(&mut self.arranged, lab, (id, &table), arrangement)?;
        Ok(Rc::new(TableView::in_order(lab, (name, &table), Some(offset), order)))
    }
}
