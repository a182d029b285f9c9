//! The templates and the manual's examples agree with the product.

use stagelab::scenario::Outcome;

use crate::support::{outcomes, parse, texts};

#[test]
fn templates_are_small_and_run() {
    for (file, text) in texts(&["www/templates"], ".toml") {
        let scenario = parse(&text);
        assert!(
            !scenario.title.is_empty() && !scenario.about.is_empty() && scenario.steps.len() <= 1,
            "{file}"
        );
        assert!(outcomes(&text).iter().all(|step| *step == (Outcome::Green, true)), "{file}");
    }
}

#[test]
fn the_examples_of_the_manual_run() {
    let mut count = 0;
    for (file, page) in texts(&["docs"], ".md") {
        let blocks = page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
        for example in blocks.filter(|block| block.starts_with("format = 1")) {
            let steps = outcomes(example);
            assert!(steps.iter().all(|step| step.1), "{file}: {steps:?}\n{example}");
            count += 1;
        }
    }
    assert!(count >= 3);
}
