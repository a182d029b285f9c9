//! Compare with a setting gives the same tables as applying it, and so does a sweep.

use std::collections::BTreeMap;

use stagelab::lab::insight::{Comparison, Inquiry, Insight, Variant};
use stagelab::lab::questions::{GetDefinition, ListSweepable};
use stagelab::lab::{Command, Decision, Moment};
use stagelab::model::Node;

use crate::actions::{Action, other_setting, toml};
use crate::driver::{explore, is_whole_run};
use crate::user::User;

/// The rows of each stored table on the screen, without the columns that only number them.
fn stored_rows(user: &mut User) -> BTreeMap<String, Vec<Vec<String>>> {
    let view = user.view.clone();
    let stacks = view.dtps.iter().map(|dtp| format!("{}.errors", dtp.name));
    let names = view
        .objects
        .iter()
        .flat_map(|object| &object.tables)
        .map(|table| table.name.to_string())
        .chain(stacks);
    let mut all = BTreeMap::new();
    for name in names {
        let Some(table) = user.table(&name) else { continue };
        assert_eq!(table.rows.len(), table.count, "{name} is too long for this law");
        let is_data = |column: &str| !["REQUEST", "PACKAGE", "RECORD", "MESSAGE"].contains(&column);
        let rows = table.rows.iter().map(|row| {
            let cells =
                table.columns.iter().zip(&row.cells).filter(|(column, _)| is_data(&column.name));
            cells.map(|(_, cell)| cell.clone()).collect()
        });
        all.insert(name, rows.collect());
    }
    all
}

fn count_only_in(rows: &[Vec<String>], others: &[Vec<String>]) -> usize {
    let mut others = others.to_vec();
    let is_unmatched = |row: &&Vec<String>| {
        others.iter().position(|other| other == *row).map(|at| others.remove(at)).is_none()
    };
    rows.iter().filter(is_unmatched).count()
}

fn inquire(user: &mut User, inquiry: Inquiry) -> Option<Insight> {
    match user.ask(inquiry) {
        Ok(insight) => Some((*insight).clone()),
        _ => None,
    }
}

fn check_totals(user: &User, comparison: &Comparison) {
    for object in user.view.objects.iter().filter(|object| !object.summary.totals.is_empty()) {
        let store =
            comparison.variant.stores.iter().find(|store| store.name == object.name).unwrap();
        assert_eq!(store.totals, object.summary.totals, "{}", object.name);
    }
}

/// A setting of a form with another value, or one that the workbench offers.
fn any_what_if(user: &mut User) -> Option<(String, String, Command)> {
    let (form, key, value) = if user.random.below(2) == 0 {
        let (form, key, value) = other_setting(user)?;
        (form, key.to_owned(), value)
    } else {
        let Ok(settings) = user.ask(ListSweepable) else { panic!("no settings") };
        let setting =
            user.any(settings.into_iter().filter(|setting| setting.value.starts_with('"')))?;
        let [_, name, key] = setting.path.split('.').collect::<Vec<_>>()[..] else { return None };
        let Ok(form) = user.ask(GetDefinition::Settings(name.into())) else { panic!("no form") };
        if let Some(shown) = form.settings.get(key).filter(|_| key != "start") {
            assert_eq!(
                toml(shown),
                setting.value,
                "the workbench and the form disagree on {}",
                setting.path
            );
        }
        let value = user.any(setting.values.iter().filter(|value| **value != setting.value))?;
        (form, key.to_owned(), Node::from(value.trim_matches('"')))
    };
    let mut after = form.settings.clone();
    after.set(&[&key], value.clone());
    let path = format!("{}.{key}", form.path);
    Some((
        path,
        toml(&value),
        Command::Change { path: form.path, before: form.settings, after, from_start: true },
    ))
}

#[test]
fn comparing_a_setting_gives_the_tables_that_applying_it_gives() {
    let mut differing = 0;
    explore(200, |user| {
        let what_if = (user.random.below(4) == 0).then(|| {
            user.perform(&Action::Send(Command::Seek(Moment::after(user.view.now.step)))).unwrap();
            any_what_if(user)
        });
        let Some((path, value, applying)) = what_if.flatten() else {
            return drop(user.take_turn());
        };
        let steps = Some(user.view.now.step);
        let variant = Variant::Overrides(vec![(path.clone(), value.clone())]);
        let compared = inquire(user, Inquiry::Compare { variant, steps });
        let Some(Insight::Sweep(sweep)) =
            inquire(user, Inquiry::Sweep { path, values: vec![value], steps })
        else {
            panic!("no sweep")
        };
        let before = stored_rows(user);
        let mut answer = user.perform(&Action::Send(applying));
        // A comparison keeps the steps that lose their request or row, as far as they can stay.
        let keeping = Command::Decide(Decision::KeepSteps);
        if let Err(notice) = &answer
            && notice.choices.iter().any(|(_, choice)| *choice == keeping)
        {
            answer = user.perform(&Action::Send(keeping));
        }
        let is_applied = answer == Ok(());
        let Some(Insight::Compare(comparison)) = compared else {
            return assert!(!is_applied, "a setting that can be applied cannot be compared");
        };
        assert_eq!(sweep.points[0].summary.as_ref(), Some(&comparison.variant));
        if !is_applied {
            return;
        }

        check_totals(user, &comparison);
        let after = stored_rows(user);
        for (name, new_rows) in after.iter().filter(|(name, _)| before.contains_key(*name)) {
            let old_rows = &before[name];
            // Another type of store has other columns, and the comparison goes by those that both
            // have.
            if old_rows
                .first()
                .zip(new_rows.first())
                .is_some_and(|(old, new)| old.len() != new.len())
            {
                continue;
            }
            let expected = (count_only_in(old_rows, new_rows), count_only_in(new_rows, old_rows));
            let told = comparison.tables.iter().find(|table| table.table.to_string() == *name);
            assert_eq!(
                told.map_or((0, 0), |table| (table.base.differing, table.variant.differing)),
                expected,
                "{name}"
            );
            differing += usize::from(expected != (0, 0));
        }
    });
    assert!(differing > 30 || !is_whole_run(), "only {differing} tables differed");
}
