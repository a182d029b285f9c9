//! What the subcommands share: the exit status with its help, and the option `--set`.

use stagelab::message;
use stagelab::message::Message;

/// In the order of their numbers. Of several files, the worst status counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    Held,
    Failed,
    Unreadable,
}

impl ExitStatus {
    pub fn held_if(has_held: bool) -> ExitStatus {
        if has_held { ExitStatus::Held } else { ExitStatus::Failed }
    }
}

/// The end of a subcommand's help, from the meaning of each status.
pub fn status_help(held: Message, failed: Message, unreadable: Message) -> String {
    format!("{}\n  0  {held}\n  1  {failed}\n  2  {unreadable}", message!(HelpExitStatus))
}

/// For the subcommands that take a scenario's steps.
pub fn run_status_help() -> String {
    status_help(message!(HelpRunHeld), message!(HelpRunFailed), message!(HelpRunUnreadable))
}

/// Reads the `PATH=VALUE` of a `--set`.
pub fn assignment(text: &str) -> Result<(String, String), String> {
    match text.split_once('=') {
        Some((path, value)) => Ok((path.into(), value.trim().into())),
        None => Err(message!(HelpSetIsMalformed).to_string()),
    }
}
