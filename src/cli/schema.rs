//! `stagelab schema` prints the JSON Schema of the scenario format.

use std::path::Path;

use clap::Args;
use stagelab::message;
use stagelab::model::format::json_schema;
use stagelab::scenario::format::SCENARIO;

use crate::arguments::ExitStatus;
use crate::output::{print_problems, print_result};

#[derive(Args)]
#[command(about = message!(HelpSchema).to_string())]
pub struct SchemaArguments {}

pub fn schema() -> ExitStatus {
    match print_result(&json_schema(&SCENARIO)) {
        Ok(()) => ExitStatus::Held,
        Err(problems) => {
            print_problems(Path::new(""), "", &problems);
            ExitStatus::Unreadable
        }
    }
}
