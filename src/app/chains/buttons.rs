//! The buttons that run a chain, on its card and in the Chains tab.

use stagelab::engine::chain::EntryResult;
use stagelab::lab::view::ChainView;
use stagelab::message;
use stagelab::message::Message;
use stagelab::scenario::Verb;
use yew::prelude::*;

use crate::page::Page;

pub fn buttons(page: &Page, chain: &ChainView) -> Html {
    let button = |verb: Verb, action: Message, help: Message| {
        let label = message!(ChainButtonLabel { action: &action, chain: &chain.name });
        let onclick = page.acts(verb, &chain.name);
        html! { <button aria-label={label} title={help} {onclick}>{ action }</button> }
    };
    let start = button(Verb::Start, message!(ChainButtonStart), message!(ChainButtonStartHelp));
    let schedule = if chain.is_scheduled {
        button(Verb::Unschedule, message!(ChainButtonUnschedule), Message::default())
    } else {
        button(Verb::Schedule, message!(ChainButtonSchedule), message!(ChainButtonScheduleHelp))
    };
    let mut buttons = vec![start, schedule];
    if chain.latest.as_ref().is_some_and(|run| run.result == EntryResult::Red) {
        buttons.extend([
            button(Verb::RepairChain, message!(ChainButtonRepair), message!(ChainButtonRepairHelp)),
            button(Verb::RepeatChain, message!(ChainButtonRepeat), message!(ChainButtonRepeatHelp)),
        ]);
    }
    Html::from_iter(buttons)
}
