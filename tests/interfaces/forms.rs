//! What the page's forms and its Query view get from the session.

use stagelab::engine::Remedy;
use stagelab::lab::questions::{GetDefinition, PreviewDeletion, RunQuery, TryForm};
use stagelab::lab::view::{QueryView, Sample, TableView};
use stagelab::lab::{Command, Notice, Rewrite};
use stagelab::model::Node;
use stagelab::scenario::Scenario;

use crate::session::{Page, step};

const EXAMPLE: &str = include_str!("../../www/examples/held-record.toml");
const QUERIES: &str = include_str!("../scenarios/query-filters-as-it-shows.toml");

/// An inline TOML table.
fn table(toml: &str) -> Node {
    stagelab::scenario::parse_value(toml)
}

fn add(section: &str, definition: &str) -> Command {
    let section = stagelab::model::SectionKind::named(section).unwrap();
    Command::Add { section, name: "NEW".into(), definition: table(definition) }
}

fn act(step: &str) -> Command {
    Command::Act(table(step))
}

/// What a form shows when the command is refused.
fn refusal(page: &mut Page, command: Command) -> Notice {
    match page.finish(command.clone()) {
        Err(notice) => notice.with_fixes_for(&command),
        _ => panic!("{command:?} was taken"),
    }
}

fn words(notice: &Notice) -> String {
    notice.problems.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn lines(table: &TableView) -> Vec<String> {
    table.rows.iter().map(|row| row.cells.join(" ")).collect()
}

fn query(page: &mut Page, filter: &str) -> std::rc::Rc<QueryView> {
    let step = table(&format!(
        "{{ query = 'CUBE', fields = ['CUSTOMER', '0CALMONTH', 'QTY'], where = {filter} }}"
    ));
    match page.ask(RunQuery(step)) {
        Ok(view) => view,
        other => panic!("{filter}: {other:?}"),
    }
}

#[test]
fn no_mistake_in_a_form_is_answered_in_toml() {
    let mistakes = [
        (act("{ delete = 'CUBE' }"), "no rows are chosen"),
        (act("{ delete = 'CUBE', where.ORDER = { from = '9', to = '1' } }"), "Swap its two ends"),
        (act("{ correct = 'TO_ORDERS', where.ORDER = '1002' }"), "no value has been changed"),
        (act("{ load = 'SALES' }"), "no file is chosen"),
        (
            act("{ generate = 'SALES', count = 5, changes = 80, deletions = 30 }"),
            "at most 100% together",
        ),
        (
            act("{ clean_up = 'SALES', keep = 9999999 }"),
            "this must be a whole number from 0 to 1,000,000",
        ),
        (act("{ wait = 'soon' }"), "Type it as in 5m30s"),
        (act("{ create_adso = 'A', template = 'SALES', type = 'standard' }"), "needs a key"),
        (add("field", "{ type = 'INT', lowercase = true }"), "this is for fields that hold text"),
        (add("dso", "{ data = ['QTY'] }"), "Under Key fields, tick"),
        (add("dso", "{ key = ['ORDER'], data = ['ORDER'] }"), "both a key field and a data field"),
        (add("adso", "{ type = 'staging', data = ['QTY'], unique = true }"), "this is only for"),
        (add("cube", "{ fields = [] }"), "Tick at least one"),
        (add("dtp", "{ target = 'CUBE' }"), "this cannot be left empty"),
        (add("dtp", "{ source = 'PLAN', target = 'CUBE' }"), "Only a full DTP can read it"),
        (add("dtp", "{ source = 'SALES', target = 'PLAN' }"), "Call API"),
        (add("multiprovider", "{}"), "no store to read"),
        (add("infoset", "{ parts = ['ORDERS', 'PLAN'] }"), "one left store"),
        (
            add("composite", "{ parts = ['ORDERS'], joins = [{ with = 'PLAN' }] }"),
            "Tick the fields that both sides share",
        ),
        (add("chain", "{}"), "Add one"),
        (
            add("chain", "{ start = 'daily', steps = [{ run = 'TO_CUBE' }] }"),
            "does not say when the chain starts",
        ),
    ];
    for (position, follows_a_change) in [(0, false), (9, false), (9, true)] {
        let mut page = Page::open(EXAMPLE, position);
        if follows_a_change {
            page.finish(act("{ change = 'field.DOC', to = 'CHAR(10)' }")).unwrap();
        }
        for (command, expected) in &mistakes {
            let said = words(&refusal(&mut page, command.clone()));
            assert!(said.contains(expected), "{said}");
            assert!(!said.contains(['`', '=', '"', '[', '{']) && !said.contains("line "), "{said}");
        }
    }
}

#[test]
fn the_scenario_text_keeps_its_own_words() {
    let problems =
        Scenario::parse(&format!("{EXAMPLE}[[step]]\ndelete = 'CUBE'"), &[]).err().unwrap();
    assert_eq!(problems[0].hint.to_string(), "Add `where = { FIELD = \"value\" }`.");
}

#[test]
fn a_typed_row_is_named_by_its_line_in_the_box() {
    let mut page = Page::open(EXAMPLE, 13);
    for (verb, store, rows, line) in [
        ("load", "SALES", "ORDER | TYPED\n1 | 5\n2 | 5 | 5\n", 3),
        ("modify", "PLAN", "ORDER | QTY\n1 | 5\n\n2 | 5 | 5\n", 4),
        ("modify", "PLAN", "ORDER | QTY\n1 | 5\n2 | 6\n3 | many\n", 4),
    ] {
        let said = words(&refusal(&mut page, Command::Act(step(&[(verb, store), ("rows", rows)]))))
            .to_lowercase();
        let named: Vec<&str> =
            said.split("line ").skip(1).filter(|rest| rest.starts_with(char::is_numeric)).collect();
        assert!(named.len() == 1 && named[0].starts_with(&line.to_string()), "{said}");
    }
}

#[test]
fn a_typed_row_needs_no_cell_for_a_blank_record_mode() {
    let mut page = Page::open(include_str!("../../www/templates/dso-and-cube.toml"), 0);
    let load = |rows: &str| {
        Command::Act(step(&[
            ("load", "SALES"),
            ("rows", &format!("ORDER | MATERIAL | QTY | RECORDMODE\n{rows}")),
        ]))
    };
    assert!(words(&refusal(&mut page, load("7 | | D"))).contains("line 2 has 3 cells"));
    assert_eq!(page.finish(load("7 | BELL | 1\n8 | | | D")), Ok(()));
    assert_eq!(lines(&page.table("SALES.psa")), ["1 1 1  7 BELL 1", "1 1 2 D 8  0"]);
}

#[test]
fn a_file_that_cannot_be_read_is_explained_without_the_scenarios_text() {
    let said =
        words(&refusal(&mut Page::open(EXAMPLE, 13), act("{ load = 'SALES', file = 'gone.csv' }")));
    assert!(said.starts_with("the file gone.csv cannot be read"), "{said}");
}

#[test]
fn the_button_under_a_message_does_what_the_message_names() {
    for (mistake, label) in [
        (add("dtp", "{ source = 'PLAN', target = 'CUBE' }"), "Make NEW a full DTP"),
        (add("dtp", "{ source = 'ORDERS', target = 'CUBE' }"), "Make NEW a full DTP"),
        (add("field", "{ type = 'INT', lowercase = true }"), "Remove it"),
        (add("adso", "{ type = 'staging', data = ['QTY'], snapshot = true }"), "Switch it off"),
        (
            Command::Act(step(&[("insert", "PLAN"), ("rows", "ORDER | QTY\n1001 | 1")])),
            "Send it as Modify",
        ),
        (
            Command::Act(step(&[("update", "PLAN"), ("rows", "ORDER | QTY\n7 | 1")])),
            "Send it as Modify",
        ),
    ] {
        let mut page = Page::open(EXAMPLE, 13);
        let notice = refusal(&mut page, mistake);
        let [(offered, fixed)] = &notice.choices[..] else { panic!("{notice:?}") };
        assert_eq!(offered.to_string(), label);
        assert_eq!(page.finish(fixed.clone()), Ok(()), "{label}");
        assert_eq!(page.view.length, 14);
    }
}

#[test]
fn a_deletion_is_done_once_its_way_out_has_taken_the_request_along() {
    let mut page = Page::open(include_str!("../../www/examples/compression.toml"), 5);
    let Err(notice) = page.ask(PreviewDeletion::Request(2)) else { panic!() };
    let remedies: Vec<_> = notice.offers.into_iter().map(|offer| offer.remedy).collect();
    assert_eq!(remedies, [Remedy::DeleteRows("STOCK".into()), Remedy::Empty("STOCK".into())]);
    page.finish(act("{ empty = 'STOCK' }")).unwrap();
    // Request 5 is the compression itself.
    for request in [2, 4, 5] {
        assert_eq!(page.ask(PreviewDeletion::Request(request)), Ok(None), "{request}");
    }
}

#[test]
fn a_refusal_offers_the_way_out_that_it_names() {
    fn offers<T: std::fmt::Debug>(answer: Result<T, Notice>) -> Vec<String> {
        answer.unwrap_err().offers.iter().map(|offer| offer.label.to_string()).collect()
    }
    let flow = "format = 1
        field = { KEY = 'CHAR(5)', QTY = 'INT' }
        source_table.TABLE = { key = ['KEY'], data = ['QTY'] }
        datasource.QUEUE = { fields = ['KEY', 'QTY', 'RECORDMODE'], table = 'TABLE' }
        dso.STORE = { key = ['KEY'], data = ['QTY'] }
        dtp.DELTA = { source = 'QUEUE', target = 'STORE' }
        chain.DAEMON = { start = 'every 1m', steps = [{ realtime = 'DELTA' }] }";
    let post = |key: &str| {
        Command::Act(step(&[("post", "TABLE"), ("rows", &format!("KEY | QTY\n{key} | 1"))]))
    };
    let after = |text: &str, commands: Vec<Command>| {
        let mut page = Page::open(text, 0);
        commands.into_iter().for_each(|command| assert_eq!(page.finish(command), Ok(())));
        page
    };
    let load = |key: &str| vec![post(key), act("{ run = 'DELTA' }"), act("{ activate = 'STORE' }")];

    let mut failed = after(flow, load("a"));
    assert_eq!(offers(failed.ask(PreviewDeletion::Request(2))), ["Delete request 1 from STORE…"]);

    let unchecked = flow.replace("dso.STORE = {", "dso.STORE = { sids = 'reporting',");
    for (key, offer) in [("a", "Settings of KEY…"), ("§", "System settings…")] {
        let question = RunQuery(table("{ query = 'STORE' }"));
        assert_eq!(offers(after(&unchecked, load(key)).ask(question)), [offer]);
    }

    let running = vec![act("{ schedule = 'DAEMON' }"), post("B"), act("{ wait = '3m' }")];
    let mut page = after(flow, [load("A"), running].concat());
    assert_eq!(offers(page.finish(act("{ run = 'DELTA' }"))), ["Unschedule DAEMON"]);
    assert_eq!(offers(page.ask(PreviewDeletion::Contents("STORE".into()))), ["Unschedule DAEMON"]);
}

#[test]
fn a_lesson_is_refused_until_it_shows_what_its_solution_needs() {
    let solutions = [
        ("{ run = 'TO_CUBE', repair = { ORDER = '1001' } }", "'run'", "The ⋯ menus"),
        ("{ run = 'TO_CUBE' }", "'manage'", "Run a DTP"),
        ("{ delete = 'CUBE', where = { ORDER = '1001' } }", "'load'", "The ⋯ menus"),
        (
            "{ change = 'dtp.TO_CUBE.mode', to = 'full' }; { run = 'TO_CUBE' }",
            "'run', 'manage', 'model'",
            "DTP settings and rules",
        ),
        (
            "{ change = 'dso.ORDERS.processes', to = 1 }; { run = 'TO_CUBE' }",
            "'run', 'settings'",
            "The ⋯ menus",
        ),
    ];
    for (solution, controls, needed) in solutions {
        let mut page = Page::open(EXAMPLE, 12);
        solution.split("; ").for_each(|step| assert_eq!(page.finish(act(step)), Ok(())));
        let rows = page.table("CUBE.f").count;
        let goal = format!("{{ text = 'Done', expect = 'CUBE.f', count = {rows} }}");
        let form =
            table(&format!("{{ title = 'A lesson', controls = [{controls}], goal = [{goal}] }}"));
        let notice =
            refusal(&mut page, Command::Rewrite(Rewrite::Lesson { form, start: Some(12) }));
        assert_eq!(
            notice.problems[0].message.to_string(),
            format!("The solution needs the control “{needed}”, which the lesson hides.")
        );
        assert_eq!(page.finish(notice.choices[0].1.clone()), Ok(()), "{solution}");
    }
}

#[test]
fn the_rule_preview_shows_the_chosen_groups_row_or_none() {
    let mut page = Page::open(EXAMPLE, 13);
    let Ok(definition) = page.ask(GetDefinition::Rules("TO_CUBE".into())) else { panic!() };
    // Each group's row, and the rows that are written.
    let mut preview = |keys: &str| {
        let after = table(&format!("{{ source = 'ORDERS', target = 'CUBE', {keys} }}"));
        let trials = [0, 1].map(|group| {
            let sample = Some(Sample { dtp: "TO_CUBE".into(), group, ..Sample::default() });
            let path = definition.path.clone();
            let before = definition.settings.clone();
            match page.ask(TryForm { path, before, after: after.clone(), sample }) {
                Ok(trial) if trial.problems.is_empty() => trial,
                other => panic!("{other:?}"),
            }
        });
        let rows = trials
            .each_ref()
            .map(|trial| trial.row.as_ref().map_or("none".into(), |row| row[..2].join(" ")));
        let written = trials[0].written.as_deref().map(lines).unwrap_or_default();
        format!("{} => {}", rows.join(", "), written.concat().trim())
    };
    let second = "rule_groups = [{ ORDER.constant = 'B', QTY.constant = '5' }]";
    assert_eq!(preview(second), "1001 70, B 5 => 1001 70 B 5");
    assert_eq!(
        preview(&format!("rules.QTY.formula = 'SKIP_RECORD()', {second}")),
        "none, none => "
    );
    assert_eq!(preview("rule_groups = [{ QTY.formula = 'SKIP_RECORD()' }]"), "none, none => ");
    assert_eq!(preview("rule_groups = [{ QTY.constant = '5' }]"), "1001 70, 1001 5 => 1001 75");
    let deleting = format!("end_routine = 'DELETE RESULT_PACKAGE WHERE qty > 9.', {second}");
    assert_eq!(preview(&deleting), "1001 70, B 5 => B 5");
}

#[test]
fn each_value_that_a_query_shows_finds_its_rows_as_a_filter() {
    let mut page = Page::open(QUERIES, 2);
    let all = query(&mut page, "{}");
    let shown = [
        "# 01.2026 7",
        "815 12.2025 200",
        "4711 01.2026 60",
        "4711 02.2026 60",
        "WALKIN # 1",
        "WALKIN 03.2026 90002",
    ];
    assert_eq!(lines(&all.table), shown);
    assert_eq!(all.charts[0].bars[1].label, "815 · 12.2025");
    for (column, field) in ["CUSTOMER", "0CALMONTH"].into_iter().enumerate() {
        for value in all.table.rows.iter().map(|row| &row.cells[column]) {
            let (matching, others): (Vec<&str>, Vec<&str>) =
                shown.iter().partition(|line| line.split(' ').nth(column) == Some(value));
            assert_eq!(
                lines(&query(&mut page, &format!("{{ {field} = '{value}' }}")).table),
                matching
            );
            assert_eq!(
                lines(&query(&mut page, &format!("{{ {field}.not = '{value}' }}")).table),
                others
            );
        }
    }
    assert!(lines(&page.table("CUBE.f")).iter().any(|line| line.contains("0000004711 202601")));
    page.finish(Command::Step).unwrap();
    assert_eq!(
        lines(page.view.story.as_ref().unwrap().result.as_ref().unwrap()),
        [shown[0], shown[2]]
    );
}

#[test]
fn a_filter_on_a_key_figure_says_that_it_tests_stored_rows() {
    let mut page = Page::open(QUERIES, 2);
    assert!(query(&mut page, "{ CUSTOMER = '4711' }").notes.is_empty());
    let filtered = query(&mut page, "{ QTY.from = '100' }");
    assert_eq!(lines(&filtered.table), ["815 12.2025 200", "WALKIN 03.2026 90000"]);
    assert!(filtered.notes[0].in_english().starts_with("The filter on QTY tests each stored row"));
}
