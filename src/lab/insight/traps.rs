//! The traps that a DTP's definition and the rows that it has read give away.

use super::fixes::{set_dtp, set_rules, store_before};
use super::rows::positions;
use super::variant::toml;
use super::{Finding, Trap, Variant};
use crate::data::words::list;
use crate::data::{Aggregation, Groups, Kind, RecordMode, Rows};
use crate::engine::{Request, TransferMode, Warehouse};
use crate::lab::Lab;
use crate::model::{DeltaProcess, Dtp, Node, Origin, Overlap, Role, Rule};

/// So many rows of each request are looked at.
const SAMPLE: usize = 50_000;
const SAMPLED_REQUESTS: usize = 20;

struct Inspection<'a> {
    lab: &'a Lab,
    warehouse: &'a Warehouse,
    dtp: &'a Dtp,
    /// The DTP's requests that are still in its target.
    requests: Vec<&'a Request>,
    /// Samples of the source's requests, where it keeps them as they came.
    loads: Vec<Rows>,
    /// The key figures that the target adds up.
    summed: Vec<&'a str>,
}

/// All but the dependence on the package size, which takes replays.
pub fn of_dtp(lab: &Lab, dtp: &Dtp) -> Vec<Finding> {
    let (warehouse, target) = (lab.warehouse(), &dtp.target);
    let is_own = |request: &&Request| request.dtp().is_some_and(|own| own.name == dtp.name);
    let keeps_loads = matches!(dtp.source.role(), Role::Source | Role::Appending);
    let batches = warehouse
        .store(&dtp.source.name)
        .inbound
        .values()
        .filter(|_| keeps_loads)
        .take(SAMPLED_REQUESTS);
    let is_summed = |&column: &usize| {
        let rules = dtp.transformation.groups.iter().map(|rules| &rules[column]);
        // A counter that reads no field counts changes on purpose.
        let reads_figure =
            rules.flat_map(Rule::columns).any(|from| from != dtp.source.mode_column());
        dtp.transformation.updates[column] == Some(Aggregation::Sum)
            && target.role() != Role::Appending
            && reads_figure
    };
    let inspection = Inspection {
        lab,
        warehouse,
        dtp,
        requests: warehouse.requests_in(&target.name).filter(is_own).collect(),
        loads: batches
            .filter_map(|batch| batch.parts().next())
            .map(|rows| rows.slice(0..rows.len().min(SAMPLE)))
            .collect(),
        summed: target
            .data_columns()
            .filter(is_summed)
            .map(|column| target.fields[column].name.as_str())
            .collect(),
    };
    let checks = [
        Inspection::repeated_full,
        Inspection::after_images,
        Inspection::short_key,
        Inspection::record_mode,
        Inspection::stack,
    ];
    checks.iter().filter_map(|check| check(&inspection)).collect()
}

/// The first row whose values in these columns an earlier row has.
fn repeat(rows: &Rows, columns: &[usize]) -> Option<usize> {
    Groups::of(&rows.project(columns.iter().copied())).first_repeat()
}

impl Inspection<'_> {
    fn finding(
        &self,
        trap: Trap,
        title: &str,
        explanation: String,
        remedy: String,
        fix: Variant,
    ) -> Option<Finding> {
        let subject =
            if trap == Trap::KeyTooShort { &self.dtp.target.name } else { &self.dtp.name }.clone();
        Some(Finding { trap, title: title.into(), explanation, subject, remedy, fix })
    }

    fn names(&self, columns: &[usize]) -> Vec<String> {
        columns.iter().map(|&column| self.dtp.source.fields[column].name.clone()).collect()
    }

    fn has_mode(&self, modes: &[RecordMode]) -> bool {
        let mut all =
            self.loads.iter().flat_map(|rows| rows.columns[self.dtp.source.mode_column()].to_vec());
        all.any(|own| modes.iter().any(|mode| mode.code() == own))
    }

    /// The source's columns that feed the key of a DTP's target.
    fn key_sources(dtp: &Dtp) -> Vec<usize> {
        let mut columns: Vec<usize> = dtp.transformation.groups[0][..dtp.target.identity_width()]
            .iter()
            .flat_map(Rule::columns)
            .collect();
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    /// The key that the source is declared to have, if all of it is delivered.
    fn declared_key(&self) -> Option<Vec<usize>> {
        let source = &self.dtp.source;
        let owner = source.extractor.as_ref().map_or(source, |extractor| &extractor.table);
        let key = owner.key_fields().iter().map(|field| source.column(&field.name));
        key.collect::<Option<Vec<_>>>()
            .filter(|key| !key.is_empty() && owner.role() != Role::Additive)
    }

    fn after_images(&self) -> Option<Finding> {
        let (dtp, source, target) = (self.dtp, &self.dtp.source, &self.dtp.target);
        if self.summed.is_empty()
            || dtp.delete_overlapping != Overlap::Off
            || self.has_mode(&[RecordMode::Before, RecordMode::Additive])
        {
            return None;
        }
        let (key, evidence) = if let Some(extractor) = &source.extractor {
            let sends_them = !matches!(
                extractor.process,
                DeltaProcess::Abr | DeltaProcess::Add | DeltaProcess::Full
            );
            (
                self.declared_key().filter(|_| sends_them && (dtp.delta || !dtp.from_queue))?,
                format!(
                    "The extractor of {} sends a changed row with its new values only.",
                    source.name
                ),
            )
        } else {
            // Without a declared key, take a DSO's that is fed from here, or else the first field if each load has its values once.
            let dtps = self
                .warehouse
                .model()
                .dtps
                .values()
                .filter(|other| other.source.name == source.name && other.name != dtp.name);
            let sibling = dtps
                .filter(|other| other.target.role() == Role::Keyed)
                .map(|other| Self::key_sources(other))
                .next();
            let first =
                source.listed.iter().copied().find(|&column| column != source.mode_column())?;
            let is_name = matches!(source.fields[first].kind, Kind::Char(_) | Kind::Numc(_))
                && target.role() == Role::Additive;
            let guess = (is_name && self.loads.iter().all(|rows| repeat(rows, &[first]).is_none()))
                .then(|| vec![first]);
            let key = self.declared_key().or(sibling).or(guess).filter(|key| !key.is_empty())?;
            let dates = (0..source.mode_column()).filter(|&column| {
                source.fields[column].kind == Kind::Dats
                    || source.fields[column].name.contains("CAL")
            });
            let all = Rows::concat(source.width(), &self.loads);
            // Negative figures look like corrections that are meant to be added.
            let mut figures =
                source.fields.iter().zip(&all.columns).filter(|own| own.0.kind.is_key_figure());
            if all.is_empty() || figures.any(|own| own.1.bounds().0 < 0) {
                return None;
            }
            let row = repeat(
                &all,
                &key.iter()
                    .copied()
                    .chain(dates.filter(|_| self.declared_key().is_none()))
                    .collect::<Vec<_>>(),
            )?;
            let example = source.describe(&all, row, key.iter().copied());
            (
                key,
                format!(
                    "{example} comes again in {} with no before image, so it looks like a new version of the row.",
                    source.name
                ),
            )
        };
        let (figures, name) = (list(&self.summed), &target.name);
        let explanation = format!(
            "{evidence} {name} adds up {figures}, so the old value stays and the new one comes on top."
        );
        let (title, mut sorted) = ("After images are added up", key.clone());
        sorted.sort_unstable();
        if target.role() == Role::Keyed && Self::key_sources(dtp) == sorted {
            let rules = self
                .summed
                .iter()
                .map(|name| (format!("{name}.aggregation"), "overwrite".into()))
                .collect();
            let fix = set_rules(self.lab, dtp, rules);
            return self.finding(
                Trap::AfterImagesAdded,
                title,
                explanation,
                format!("Overwrite {figures}."),
                fix,
            );
        }
        let remedy = format!(
            "Put a standard DSO with the key {} before {name}. Its change log takes the old values back.",
            list(self.names(&key))
        );
        self.finding(
            Trap::AfterImagesAdded,
            title,
            explanation,
            remedy,
            store_before(self.lab, dtp, &key)?,
        )
    }

    fn repeated_full(&self) -> Option<Finding> {
        let (dtp, source, target) = (self.dtp, &self.dtp.source.name, &self.dtp.target);
        let with_rows: Vec<_> = self.requests.iter().filter(|request| request.added > 0).collect();
        let reads_all = |request: &Request| request.read_active || dtp.from_queue;
        let overlap = |pair: &&[&&Request]| {
            pair[1].mode() == Some(TransferMode::Full)
                && pair[0].filter.overlaps(&pair[1].filter)
                && (reads_all(pair[1])
                    || pair[0].sources.iter().any(|id| pair[1].sources.contains(id)))
        };
        let adds = !self.summed.is_empty() || target.role() == Role::Appending;
        let pair = with_rows.windows(2).find(overlap).filter(|_| !dtp.delta && adds)?;
        let explanation = format!(
            "{} is a full DTP, so it reads all of {source} each time. Request {} brought again what request {} had put into {}, where both count.",
            dtp.name, pair[1].id, pair[0].id, target.name
        );
        let has_delta = match dtp.source.extractor.as_ref().filter(|_| dtp.from_queue) {
            Some(extractor) => extractor.process != DeltaProcess::Full,
            None => !matches!(dtp.source.role(), Role::Direct | Role::Master),
        };
        let has_rival = self
            .warehouse
            .model()
            .dtps_into(&target.name)
            .any(|other| other.delta && other.source.name == *source);
        let (remedy, fix) = match target.role() {
            _ if has_delta && !has_rival => {
                ("Make it a delta DTP.", set_dtp(dtp, "mode", "delta".into()))
            }
            Role::Additive => (
                "Let each request delete those that it overlaps.",
                set_dtp(dtp, "delete_overlapping", "covered".into()),
            ),
            _ => return None,
        };
        self.finding(
            Trap::FullFromGrowingSource,
            "A full DTP loads the same rows again",
            explanation,
            remedy.into(),
            fix,
        )
    }

    fn short_key(&self) -> Option<Finding> {
        let (dtp, source, target) = (self.dtp, &self.dtp.source, &self.dtp.target);
        let overwrites = |column: usize| {
            target.fields[column].kind.is_key_figure()
                && dtp.transformation.updates[column] == Some(Aggregation::Overwrite)
        };
        if target.role() != Role::Keyed || !target.data_columns().any(overwrites) {
            return None;
        }
        let key = Self::key_sources(dtp);
        let is_new = |column: &usize| !key.contains(column);
        // Of an undeclared key, only a field that numbers items is taken for a part. Others may just have changed.
        let is_item = |&column: &usize| {
            let name = source.fields[column].name.to_uppercase();
            !source.fields[column].kind.is_key_figure()
                && ["ITEM", "POS", "LINE"].iter().any(|part| name.contains(part))
        };
        let lacking: Vec<usize> = match self.declared_key() {
            Some(declared) => declared.into_iter().filter(is_new).collect(),
            None => (0..source.mode_column()).filter(is_new).filter(is_item).take(1).collect(),
        };
        let read = self
            .requests
            .iter()
            .take(SAMPLED_REQUESTS)
            .filter_map(|request| request.packages.first()?.stages.as_ref());
        let read: Vec<Rows> = read
            .filter(|own| own.extracted.columns.len() == source.width())
            .map(|own| own.extracted.slice(0..own.extracted.len().min(SAMPLE)))
            .collect();
        let all = Rows::concat(source.width(), self.loads.iter().chain(&read));
        let mut is_first = vec![false; all.len()];
        Groups::of(&all.project(key.iter().chain(&lacking).copied()))
            .first_rows
            .iter()
            .for_each(|&row| is_first[row as usize] = true);
        let distinct = all.gather(&positions(&is_first));
        let example = source.describe(&distinct, repeat(&distinct, &key)?, key.iter().copied());
        let (added, name) = (self.names(&lacking), &target.name);
        let explanation = format!(
            "Rows with {example} differ in {0}, and the key of {name} lacks {0}. So they overwrite each other, and only the last one stays.",
            list(&added)
        );
        let names = |fields: &[std::rc::Rc<crate::data::Field>]| {
            fields.iter().map(|field| field.name.clone()).collect::<Vec<_>>()
        };
        let data = names(&target.fields[target.data_columns()])
            .into_iter()
            .filter(|name| !added.contains(name));
        let lists = [
            ("key", Node::list([names(target.key_fields()), added.clone()].concat())),
            ("data", Node::list(data)),
        ];
        let fix = lists
            .iter()
            .map(|(list, node)| {
                (format!("{}.{name}.{list}", target.kind.section().keyword()), toml(node))
            })
            .collect();
        self.finding(
            Trap::KeyTooShort,
            "The key is too short",
            explanation,
            format!("Add {} to the key.", list(&added)),
            Variant::Overrides(fix),
        )
    }

    fn record_mode(&self) -> Option<Finding> {
        let (dtp, source, target) = (self.dtp, &self.dtp.source, &self.dtp.target);
        let deletes =
            |process| matches!(process, DeltaProcess::Abr | DeltaProcess::Aimd | DeltaProcess::Slt);
        let is_logged = |rows: &Rows| {
            rows.columns[source.mode_column()].bounds().1 >= RecordMode::Delete.code()
        };
        let sends_deletions =
            source.extractor.as_ref().is_some_and(|own| deletes(own.process) && dtp.delta)
                || self.has_mode(&[RecordMode::Delete, RecordMode::Reverse])
                || (dtp.delta
                    && self
                        .warehouse
                        .store(&source.name)
                        .changelog
                        .values()
                        .flat_map(|batch| batch.parts())
                        .any(|rows| !rows.is_empty() && is_logged(rows)));
        let is_unmapped = matches!(
            dtp.transformation.groups[0][target.mode_column()].origin,
            Origin::Nothing | Origin::Constant(0)
        );
        let has_routine = dtp.transformation.is_expert || dtp.transformation.has_end;
        let only_sums = target
            .data_columns()
            .all(|column| self.summed.contains(&target.fields[column].name.as_str()));
        if target.role() != Role::Keyed
            || !sends_deletions
            || has_routine
            || only_sums
            || (!is_unmapped && source.carries_mode())
        {
            return None;
        }
        let explanation = format!(
            "{} has deletions to tell of, but the record mode does not reach {}. A deletion arrives as an ordinary row, so its key stays.",
            source.name, target.name
        );
        let mut fix = match is_unmapped {
            true => set_rules(
                self.lab,
                dtp,
                vec![(RecordMode::FIELD.into(), Node::table([("from", RecordMode::FIELD.into())]))],
            ),
            false => Variant::Overrides(Vec::new()),
        };
        if let (Variant::Overrides(overrides), false) = (&mut fix, source.carries_mode()) {
            let fields =
                Node::list(self.names(&[&source.listed[..], &[source.mode_column()]].concat()));
            overrides.push((format!("datasource.{}.fields", source.name), toml(&fields)));
        }
        self.finding(
            Trap::UnmappedRecordMode,
            "The record mode is not mapped",
            explanation,
            "Pass RECORDMODE on.".into(),
            fix,
        )
    }

    fn stack(&self) -> Option<Finding> {
        let (dtp, key) = (self.dtp, Self::key_sources(self.dtp));
        let overwrites = dtp
            .target
            .data_columns()
            .any(|column| dtp.transformation.updates[column] == Some(Aggregation::Overwrite));
        if !dtp.errors.has_stack()
            || !dtp.semantic_group.is_empty()
            || dtp.target.role() != Role::Keyed
            || !overwrites
            || key.is_empty()
        {
            return None;
        }
        let explanation = format!(
            "{} has an error stack and no semantic group, so later rows of a key pass one that has failed. When the error DTP brings that one, its old values overwrite the newer in {}.",
            dtp.name, dtp.target.name
        );
        let (names, title) = (self.names(&key), "An error stack without a semantic group");
        self.finding(
            Trap::StackWithoutGroup,
            title,
            explanation,
            format!("Group by {}.", list(&names)),
            set_dtp(dtp, "semantic_group", Node::list(names)),
        )
    }
}
