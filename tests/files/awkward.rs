//! Files as people save them. Each gives its right value or a question, with a model and without
//! one.

use stagelab::files::{Proposal, Setting, SettingKey};
use stagelab::lab::Command;

use crate::proposals::propose;
use crate::support::*;

const LIST: &str = "REGION:CHAR(20) ITEM:CHAR(20) AMOUNT:DEC(15,2)";

fn bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/files/awkward/{name}")).unwrap()
}

fn total(rows: &[String]) -> f64 {
    rows.iter().map(|row| row.rsplit('|').next().unwrap().parse::<f64>().unwrap()).sum()
}

fn shown_rows(proposal: &Proposal) -> Vec<String> {
    proposal.preview.rows.iter().chain(&proposal.last_rows).map(|cells| cells.join("|")).collect()
}

#[test]
fn amounts_come_to_their_right_total() {
    for (name, list, right, questions) in [
        ("autosum.xlsx", LIST, 1600.5, &["total_lines"][..]),
        ("bex.csv", LIST, 1600.5, &["total_lines"]),
        ("ditto.tsv", LIST, 1600.5, &["multiline"]),
        ("euro.csv", LIST, 1600.5, &[]),
        ("fixed-de.txt", LIST, 1600.5, &[]),
        ("html-meta.xls", LIST, 100.5, &[]),
        ("merged-data.xlsx", LIST, 1600.5, &[]),
        ("kalmon.csv", "KALENDERMONAT:NUMC(6) MENGE:DEC(9,3)", 4605.0, &["decimal"]),
        ("dash.csv", "UMSATZ:DEC(9,2)", 1249.75, &[]),
        ("feb.csv", "KUNDE:CHAR(2) UMSATZ:DEC(9,2)", 60.0, &[]),
    ] {
        let (loaded, answers) = read_answering(bytes(name), list);
        assert_eq!((total(&loaded.rows), answers.len()), (right, questions.len()), "{name}");
        let proposal = propose(&bytes(name), &[]).unwrap();
        let asked: Vec<&str> = proposal
            .questions
            .iter()
            .map(|question| question.detail.readings[0].setting.key.name())
            .collect();
        assert_eq!((total(&shown_rows(&proposal)), &asked[..]), (right, questions), "{name}");
        assert_eq!(proposal.fields.iter().filter(|field| field.is_key_figure).count(), 1, "{name}");
    }
}

#[test]
fn cells_have_their_right_values() {
    for (name, list, right) in [
        (
            "sap-frame-cur.txt",
            "AMOUNT:DEC(9,2) CUR:CUKY",
            &["100.50|EUR", "200.00|EUR", "1300.00|USD"][..],
        ),
        ("merged-data.xlsx", "REGION:CHAR(5)", &["North", "North", "South"]),
        ("d1904.xlsx", "D:DATS", &["20261231"; 3]),
        ("enc-mic.csv", "ITEM:CHAR(5)", &["5 µm", "B"]),
    ] {
        assert_eq!(rows(bytes(name), list), right, "{name}");
        let proposed = shown_rows(&propose(&bytes(name), &[]).unwrap());
        assert!(
            proposed.len() == right.len()
                && proposed.iter().zip(right).all(|(row, part)| row.contains(part)),
            "{proposed:?}"
        );
    }
    let margins = propose(&bytes("margin.xlsx"), &[]).unwrap();
    assert_eq!(
        (margins.row_count, &*margins.fields[3].kind, margins.questions.len()),
        (50, "DEC(17,2)", 0)
    );
    assert_eq!(propose(&bytes("absatz.csv"), &[]).unwrap().fields[1].kind, "INT");
}

#[test]
fn formulas_without_results_are_refused() {
    let bytes = bytes("formula-nocache.xlsx");
    for problem in [refusal(&bytes, LIST), propose(&bytes, &[]).unwrap_err()] {
        assert_eq!(
            problem.message.to_string(),
            "line 2 has a formula in column AMOUNT whose result was not saved"
        );
    }
}

#[test]
fn an_answer_about_one_column_is_written_into_the_step_and_replays() {
    let model = "format = 1\nfield = { RATE = 'DEC(9,2)', QTY = 'DEC(9,1)' }\n\
        datasource.S.fields = ['RATE', 'QTY']\n";
    let file = files("Rate;Qty\n1.25;1.200\n");
    let mut page = Page::open(model, file.clone());
    let question = page.act(&[("load", "S"), ("file", "file")]).unwrap_err();
    page.send(question.choices[1].1.clone()).unwrap();
    assert_eq!(
        Page::open(&page.text, file).rows("S.psa", &["RATE", "QTY"]),
        ["1.25|1200.0"],
        "{}",
        page.text
    );
}

#[test]
fn a_step_keeps_its_comments_when_an_answer_is_written_into_it() {
    let text = "format = 1\nfield.QTY = 'DEC(9,3)'\ndatasource.S.fields = ['QTY']\n\n\
        # The night's file.\n[[step]]\nload = 'S' # first\nfile = 'file'\n";
    let mut page = Page::open(text, files("Qty\n1.200\n"));
    let setting = Setting::new(SettingKey::Decimal, ",");
    page.send(Command::Settle(0, setting)).unwrap();
    assert_eq!(page.text, format!("{text}decimal = \",\"\n"));
    assert_eq!(page.rows("S.psa", &["QTY"]), ["1200.000"]);
}
