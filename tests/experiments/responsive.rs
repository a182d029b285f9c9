//! Whatever a user does, the session answers, and its scenario stays sound.

use stagelab::scenario::Scenario;

use crate::driver::explore;

#[test]
fn an_action_is_done_soundly_or_changes_nothing() {
    explore(200, |user| {
        let text_before = user.text.clone();
        match user.take_turn() {
            Err(_) => assert_eq!(user.text, text_before),
            _ => assert_eq!(Scenario::parse(&user.text, &[]).err(), None),
        }
    });
}
