//! How the arguments of a message are worded.

use stagelab::message;
use stagelab::message::Message;

fn tables_differ(tables: usize) -> String {
    let tables = (1..=tables).map(|number| format!("T{number}"));
    message!(CompareTablesDiffer { tables }).to_string()
}

#[test]
fn a_count_is_grouped_and_chooses_the_plural_while_a_number_is_plain() {
    let rows = |rows: usize| message!(WhyRowPastEnd { table: "T", rows }).to_string();
    assert_eq!(rows(0), "T has only 0 rows.");
    assert_eq!(rows(1), "T has only 1 row.");
    assert_eq!(rows(1_234_567), "T has only 1,234,567 rows.");
    assert_eq!(message!(WhyOriginRequest { request: 1200 }).to_string(), "request 1200");
    assert_eq!(message!(WhyFigure { value: "-1234.5000" }).to_string(), "-1,234.5000");
}

#[test]
fn a_list_knows_its_length_and_names_its_first_items() {
    assert_eq!(tables_differ(1), "1 table differs: T1.");
    assert_eq!(tables_differ(3), "3 tables differ: T1, T2 and T3.");
    assert_eq!(tables_differ(10), "10 tables differ: T1, T2, T3, T4, T5, T6 and 4 more.");
}

#[test]
fn a_users_text_stays_text() {
    // Fluent's own syntax means nothing in an argument, and no invisible marks are put around it.
    let provider = "{ $x } *[other]\n";
    let worded = message!(WhyNoSuchProvider { provider }).to_string();
    assert_eq!(worded, format!("There is no provider {provider}."));

    let name = format!("\u{1b}{}", "x".repeat(100));
    let worded = message!(FollowNoField { name }).to_string();
    assert_eq!(worded, format!("The model has no field “\\u{{1b}}{}…”.", "x".repeat(59)));
}

#[test]
fn messages_are_equal_by_their_facts_and_not_by_their_words() {
    let fact = |step: usize| message!(InsightInStep { step, sentence: message!(InsightAskAgain) });
    assert_eq!(fact(2), fact(2));
    assert_ne!(fact(2), fact(3));
    assert_ne!(fact(2), Message::verbatim("Step 2: Ask again."));
    assert_eq!(serde_json::to_string(&fact(2)).unwrap(), "\"Step 2: Ask again.\"");
}

#[test]
fn sentences_that_say_nothing_leave_no_gap() {
    let again = message!(InsightAskAgain);
    let sentences = [Message::default(), again.clone(), Message::verbatim(""), again];
    assert_eq!(Message::sentences(sentences).to_string(), "Ask again. Ask again.");
    assert!(Message::sentences([Message::default()]).is_empty());
}
