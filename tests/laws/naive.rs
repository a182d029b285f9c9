//! The rules of a DTP and a standard DSO, a row at a time and with nothing shared with the engine.

use std::collections::BTreeMap;

use crate::case::{Case, Move, Row, typed};

#[derive(Clone, Copy, PartialEq)]
struct Data {
    colour: Option<char>,
    figures: [i64; 2],
}

struct Request {
    is_delta: bool,
    green: bool,
    transferred: usize,
    packages: usize,
    rows: Vec<(char, Data, &'static str)>,
    activated: bool,
}

#[derive(Default)]
pub struct Naive {
    unfetched: Vec<Vec<Row>>,
    requests: Vec<Request>,
    /// Each row with whether it is held.
    stack: Vec<(Row, bool)>,
    active: BTreeMap<char, Data>,
    log: Vec<(char, Data, &'static str)>,
}

fn combine(aggregation: &str, old: Option<i64>, new: i64) -> i64 {
    match (aggregation, old) {
        ("none", _) => old.unwrap_or(0),
        ("sum", Some(old)) => old + new,
        ("min", Some(old)) => old.min(new),
        ("max", Some(old)) => old.max(new),
        _ => new,
    }
}

fn merge(case: &Case, rows: &[Row]) -> Vec<(char, Data, &'static str)> {
    type Merged = (char, Option<char>, [Option<i64>; 2], &'static str);
    let mut merged: Vec<Merged> = Vec::new();
    for row in rows {
        let mode = if matches!(row.mode, "N" | "X") { "" } else { row.mode };
        let place = |merged: &[Merged], mode: &str| {
            merged.iter().position(|other| other.0 == row.key && other.3 == mode)
        };
        if let Some(after_image) = place(&merged, "").filter(|_| mode == "D" || mode == "R") {
            match place(&merged, mode) {
                Some(_) => drop(merged.remove(after_image)),
                None => merged[after_image] = (row.key, None, [None; 2], mode),
            }
        }
        let at = place(&merged, mode).unwrap_or_else(|| {
            merged.push((row.key, None, [None; 2], mode));
            merged.len() - 1
        });
        if row.mode != "X" && case.writes_colour {
            merged[at].1 = Some(row.colour);
        }
        for ((figure, aggregation), new) in
            merged[at].2.iter_mut().zip(case.aggregations).zip([row.typed.unwrap(), row.value])
        {
            if row.mode != "X" || aggregation == "sum" {
                *figure = Some(combine(aggregation, *figure, new));
            }
        }
    }
    merged
        .into_iter()
        .map(|(key, colour, figures, mode)| {
            (key, Data { colour, figures: figures.map(|figure| figure.unwrap_or(0)) }, mode)
        })
        .collect()
}

/// Rows keep their positions in `sources`, so that the error DTP can find them on the stack again.
fn packages(case: &Case, sources: Vec<Vec<Row>>) -> Vec<Vec<(usize, Row)>> {
    if !case.grouped {
        let numbered =
            sources.into_iter().map(|rows| rows.into_iter().enumerate().collect::<Vec<_>>());
        return numbered
            .flat_map(|rows| rows.chunks(case.package_size).map(Vec::from).collect::<Vec<_>>())
            .collect();
    }
    let mut rows: Vec<(usize, Row)> = sources.concat().into_iter().enumerate().collect();
    rows.sort_by_key(|row| row.1.key);
    let mut packages: Vec<Vec<(usize, Row)>> = Vec::new();
    for row in rows {
        match packages.last_mut() {
            Some(last)
                if last.len() < case.package_size || last.last().unwrap().1.key == row.1.key =>
            {
                last.push(row)
            }
            _ => packages.push(vec![row]),
        }
    }
    packages
}

impl Naive {
    fn transfer(&mut self, case: &Case, sources: Vec<Vec<Row>>, is_delta: bool) {
        let has_stack = case.errors.starts_with("request");
        let only_sums = !case.writes_colour
            && case.aggregations.iter().all(|aggregation| matches!(*aggregation, "sum" | "none"));
        let holds = has_stack && case.grouped && !only_sums;
        let blocked: Vec<char> = if is_delta {
            self.stack.iter().map(|entry| entry.0.key).collect()
        } else {
            Vec::new()
        };
        let transferred = sources.concat().len();
        let packages = packages(case, sources);
        let mut request = Request {
            is_delta,
            green: true,
            transferred,
            packages: packages.len(),
            rows: Vec::new(),
            activated: false,
        };
        let mut posted = Vec::new();
        for package in packages {
            let mut sound = Vec::new();
            let mut failed: Vec<(usize, Row, bool)> = Vec::new();
            for (at, row) in package {
                let held = holds
                    && (blocked.contains(&row.key)
                        || failed.iter().any(|other| other.1.key == row.key));
                if held || row.typed.is_none() {
                    failed.push((at, row, held))
                } else {
                    sound.push((at, row))
                }
            }
            let dropped = failed.iter().filter(|entry| !entry.2).count()
                > if has_stack { case.max_errors } else { 0 };
            request.green &= !dropped && (failed.is_empty() || case.errors == "request-green");
            for (at, row, held) in failed {
                match is_delta {
                    true => self.stack.extend((!dropped).then_some((row, held))),
                    false => self.stack[at].1 = held,
                }
            }
            if !dropped {
                let (positions, rows): (Vec<usize>, Vec<Row>) = sound.into_iter().unzip();
                request.rows.extend(merge(case, &rows));
                posted.extend(positions.into_iter().filter(|_| !is_delta));
            }
        }
        self.stack = self
            .stack
            .iter()
            .enumerate()
            .filter(|(at, _)| !posted.contains(at))
            .map(|(_, entry)| entry.clone())
            .collect();
        self.requests.push(request);
    }

    fn activate(&mut self, case: &Case, requests: &[usize]) {
        let before = self.active.clone();
        for &at in requests {
            self.requests[at].activated = true;
            for &(key, new, mode) in &self.requests[at].rows {
                let old = self.active.remove(&key);
                let figure = |at: usize| {
                    combine(case.aggregations[at], old.map(|old| old.figures[at]), new.figures[at])
                };
                if mode != "D" && mode != "R" {
                    self.active
                        .insert(key, Data { colour: new.colour, figures: [figure(0), figure(1)] });
                }
            }
        }
        let negated = |data: &Data| Data { figures: data.figures.map(|figure| -figure), ..*data };
        for key in 'A'..='E' {
            match (before.get(&key), self.active.get(&key)) {
                (None, Some(new)) => self.log.push((key, *new, "N")),
                (Some(old), None) => self.log.push((key, negated(old), "R")),
                (Some(old), Some(new)) if old != new => {
                    self.log.extend([(key, negated(old), "X"), (key, *new, "")])
                }
                _ => {}
            }
        }
    }

    pub fn make(&mut self, case: &Case, next: &Move) {
        match next {
            Move::Load(rows) => self
                .unfetched
                .push(rows.iter().filter(|row| row.key != case.excluded).cloned().collect()),
            Move::Run if self.requests.iter().any(|request| request.is_delta && !request.green) => {
            }
            Move::Run => {
                let sources = std::mem::take(&mut self.unfetched);
                self.transfer(case, sources, true);
            }
            Move::RunErrors => self.transfer(
                case,
                vec![self.stack.iter().map(|entry| entry.0.clone()).collect()],
                false,
            ),
            Move::Correct(value) => self
                .stack
                .iter_mut()
                .for_each(|entry| entry.0.typed = entry.0.typed.or(Some(*value))),
            Move::Release => self
                .requests
                .iter_mut()
                .filter(|request| !request.green)
                .take(1)
                .for_each(|request| request.green = true),
            Move::Activate { condense } => {
                let waiting = (0..self.requests.len()).filter(|&at| !self.requests[at].activated);
                let taken: Vec<usize> = waiting.take_while(|&at| self.requests[at].green).collect();
                taken
                    .chunks(if *condense { usize::MAX } else { 1 })
                    .for_each(|requests| self.activate(case, requests));
            }
            Move::RunCube => {}
        }
    }

    /// Each table with the columns that the model knows, and their rows in order.
    pub fn tables(&self) -> [(&'static str, &'static str, Vec<String>); 5] {
        let plain = |key: &char, data: &Data| {
            format!(
                "{key} {} {} {}",
                String::from_iter(data.colour),
                data.figures[0],
                data.figures[1]
            )
        };
        let image = |(key, data, mode): &(char, Data, &str)| format!("{} {mode}", plain(key, data));
        let waiting = self
            .requests
            .iter()
            .filter(|request| !request.activated)
            .flat_map(|request| &request.rows);
        let entry = |(row, held): &(Row, bool)| {
            format!(
                "{} {} {} {}",
                row.key,
                typed(row),
                row.value,
                if *held { "held" } else { "error" }
            )
        };
        let request = |request: &Request| {
            format!(
                "{} {} {} {}",
                if request.green { "green" } else { "red" },
                request.transferred,
                request.rows.len(),
                request.packages
            )
        };
        [
            ("STORE.queue", "KEY COLOUR QTY VALUE RECORDMODE", waiting.map(image).collect()),
            (
                "STORE.active",
                "KEY COLOUR QTY VALUE",
                self.active.iter().map(|(key, data)| plain(key, data)).collect(),
            ),
            (
                "STORE.changelog",
                "KEY COLOUR QTY VALUE RECORDMODE",
                self.log.iter().map(image).collect(),
            ),
            ("TO_STORE.errors", "KEY TYPED VALUE REASON", self.stack.iter().map(entry).collect()),
            (
                "STORE.requests",
                "STATUS TRANSFERRED ADDED PACKAGES",
                self.requests.iter().map(request).collect(),
            ),
        ]
    }
}
