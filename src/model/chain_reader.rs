//! Reads a `[chain]`: its steps, their links, and whether each can work on its subject.

use super::{Chain, ChainStep, Collector, Link, Model, Node, ObjectKind, Process, Section, Signal};
use crate::data::duration::{self, MINUTE, SECOND};
use crate::data::words::quoted;
use crate::language::Decision;

const MAX_STEPS: usize = 200;
const LONGEST_OPEN: u64 = 240 * MINUTE;

pub(super) fn read_chain(model: &Model, name: &str, section: Section) -> Chain {
    let (problems, start) = (section.problems, section.text("start").unwrap_or("api"));
    let period =
        start.strip_prefix("every").and_then(duration::parse).filter(|&period| period >= SECOND);
    if start != "api" && period.is_none() {
        let hint = "Write \"api\", or a period of a second or more, as in \"every 60s\".";
        let problem = section
            .fault("start", format!("`start` cannot be {}", quoted(start)), hint)
            .form_message(format!("{} does not say when the chain starts", quoted(start)));
        problems.push(
            problem.form_hint(
                "Type a period of a second or more, as in every 60s, or leave it blank.",
            ),
        );
    }
    let mut chain = Chain {
        name: name.into(),
        steps: Vec::new(),
        streaming: section.flag("streaming", false),
        period,
    };
    let nodes = section.items("steps");
    if !(1..=MAX_STEPS).contains(&nodes.len()) {
        let problem = section
            .fault(
                "steps",
                format!("a chain has 1 to {MAX_STEPS} steps"),
                "List them, as in `steps = [{ run = \"DTP\" }]`.",
            )
            .form_message(format!("a chain has 1 to {MAX_STEPS} processes"));
        problems.push(problem.form_hint(if nodes.is_empty() {
            "Add one."
        } else {
            "Remove some."
        }));
    }
    for step in nodes
        .iter()
        .take(MAX_STEPS)
        .filter_map(|node| Section::new(format!("a step of {name}"), node, problems))
    {
        chain.steps.extend(read_step(model, &chain, &step));
        step.finish();
    }
    section.finish();
    chain
}

fn read_step(model: &Model, chain: &Chain, section: &Section) -> Option<ChainStep> {
    let problems = section.problems;
    let found: Vec<_> = Process::CHOICES
        .iter()
        .filter_map(|&(key, process)| Some((process, section.get(key)?)))
        .collect();
    let name = section
        .text("name")
        .filter(|name| !name.is_empty())
        .map_or_else(|| (chain.steps.len() + 1).to_string(), String::from);
    if name == "start" || name.contains(':') || chain.steps.iter().any(|step| step.name == name) {
        problems.add(
            &section.place("name"),
            format!("a step cannot be named {}", quoted(&name)),
            "Choose a name of its own, without a colon.",
        );
    }
    let mut after: Vec<Link> = section
        .names("after")
        .into_iter()
        .filter_map(|(text, node)| read_link(chain, text, node, section))
        .collect();
    if after.is_empty() {
        after.push(Link {
            from: chain.steps.len().checked_sub(1).filter(|_| section.node.get("after").is_none()),
            on: Some(Signal::Success),
        });
    }
    let mut step = ChainStep {
        name,
        process: Process::Decide,
        subject: String::new(),
        conditions: Vec::new(),
        after,
        collector: section.choice("collector", Collector::CHOICES),
        full: section.flag("full", false),
        zero_elimination: section.flag("zero_elimination", false),
        keep: section.number("keep", 0..=1_000_000).unwrap_or(0),
        retries: section.number("retries", 0..=100).unwrap_or(0),
        retry_wait: section.duration("retry_wait").unwrap_or(MINUTE),
        takes: section.duration("takes"),
        close_after: section.duration("close_after").unwrap_or(60 * MINUTE),
    };
    let [(process, node)] = found[..] else {
        let all: Vec<&str> = Process::CHOICES.iter().map(|choice| choice.0).collect();
        problems.add(
            section.node,
            "a chain's step does exactly one thing",
            format!("Give it one of {}.", all.join(", ")),
        );
        return Some(step);
    };
    step.process = process;
    if process == Process::Decide {
        let condition = |node: &Node| {
            let decision = problems.compiled(
                node,
                Decision::compile(section.text_of(node)?, &[], &model.settings.fiscal_variants),
            )?;
            problems.remark_in_code(node, decision.remarks());
            Some(decision)
        };
        step.conditions = node.items().iter().filter_map(condition).collect();
    } else {
        step.subject = section.text_of(node)?.into();
        check_subject(model, chain, &step, node, section);
    }
    Some(step)
}

fn read_link(chain: &Chain, text: &str, node: &Node, section: &Section) -> Option<Link> {
    let (name, event) = text.split_once(':').unwrap_or((text, "success"));
    let from = chain.steps.iter().position(|step| step.name == name);
    if from.is_none() && text != "start" {
        let known = chain.steps.iter().map(|step| step.name.as_str()).chain(["start"]);
        section.problems.unknown(
            node,
            format!("no earlier step is named {}", quoted(name)),
            name,
            known,
        );
        return None;
    }
    let branches = from.map_or(0, |from| chain.steps[from].conditions.len());
    let on = match (event, event.parse::<usize>()) {
        ("success", _) => Some(Signal::Success),
        ("error", _) => Some(Signal::Error),
        ("always", _) => None,
        ("else", _) if branches > 0 => Some(Signal::Branch(branches)),
        (_, Ok(number)) if (1..=branches).contains(&number) => Some(Signal::Branch(number - 1)),
        _ => {
            section.problems.add(
                node,
                format!("{name} cannot end with {}", quoted(event)),
                "Write success, error or always; after a decision, a condition's number or else.",
            );
            return None;
        }
    };
    Some(Link { from, on })
}

fn check_subject(
    model: &Model,
    chain: &Chain,
    step: &ChainStep,
    node: &Node,
    section: &Section,
) -> Option<()> {
    let (name, problems) = (&step.subject, section.problems);
    let (message, hint) = match step.process {
        Process::Chain
            if model.section_of(name) == Some(super::SectionKind::Chain) && *name != chain.name =>
        {
            return Some(());
        }
        Process::Chain => (format!("there is no other chain {}", quoted(name)), "Define it."),
        process if process.takes_dtp() => {
            let dtp = model
                .find(&model.dtps, "DTP", name, node, problems)
                .filter(|_| process == Process::Realtime)?;
            let refusal = format!(
                "real-time data acquisition cannot fill {}, which is {}",
                dtp.target.name,
                dtp.target.kind.with_article()
            );
            match dtp.target.kind {
                kind if kind.is_advanced() => {
                    (refusal, "For an ADSO, use a streaming chain that runs the DTP and activates.")
                }
                ObjectKind::StandardDso if !(dtp.from_queue && dtp.delta) => {
                    (format!("{name} reads no delta queue"), "Name a delta DTP from a source-system DataSource.")
                }
                ObjectKind::StandardDso
                    if chain.period.is_none_or(|period| period < MINUTE) || step.close_after > LONGEST_OPEN =>
                {
                    (
                        "the daemon needs a period of a minute or more, and closes its requests within four hours"
                            .into(),
                        "Let the chain start every 1m, and the daemon close its requests after 1h.",
                    )
                }
                ObjectKind::StandardDso => return Some(()),
                _ => (refusal, "It fills a standard DSO."),
            }
        }
        process => {
            let object = model
                .find(&model.objects, "DataSource or store", name, node, problems)
                .filter(|own| !process.takes(own.kind, own.extractor.is_some()))?;
            (
                format!(
                    "{name} is {}, which the process {} cannot work on",
                    object.kind.with_article(),
                    quoted(&process.title().to_string())
                ),
                "Name another, or change the step.",
            )
        }
    };
    problems.add(node, message, hint);
    None
}
