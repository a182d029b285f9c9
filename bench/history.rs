//! Runs a scenario, and prints the memory that it holds at its end with and without its history.
//! The arguments are the scenario and its data files.

use std::error::Error;
use std::fs;
use std::rc::Rc;

use peak_alloc::PeakAlloc;
use stagelab::files::{MemoryFiles, base_name};
use stagelab::lab::Lab;
use stagelab::scenario::Scenario;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let (scenario, data) = paths.split_first().ok_or("name a scenario")?;
    let scenario = Scenario::parse(&fs::read_to_string(scenario)?, &[])
        .map_err(|problems| problems[0].to_string())?;
    let files = data.iter().map(|path| Ok((base_name(path).to_owned(), fs::read(path)?.into())));
    let files = Rc::new(MemoryFiles(files.collect::<std::io::Result<_>>()?));
    let before = MEMORY.current_usage_as_mb();
    let mut lab = Lab::new(scenario, files.clone());
    while lab.step().map_err(|problem| problem.to_string())?.is_some() {}
    let with = MEMORY.current_usage_as_mb() - before;
    let _present = lab.into_warehouse().without_history();
    let without = MEMORY.current_usage_as_mb() - before;
    println!(
        "Natively, the job ends with {with:.0} MB, or {without:.0} MB without history: {:.2}x",
        with / without
    );
    Ok(())
}
