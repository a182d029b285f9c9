//! The keys of a `[lesson]`, and of the tables within it.

use super::page_control::PageControl;
use super::verb::Verb;
use super::verb_keys::STEP;
use crate::model::Node;
use crate::model::format::{FlagKey, KeyTable, NodeKey, NumberKey, TextKey, ValueShape, key};
use crate::{key_table, words};

/// No list of a lesson is longer.
pub const MAX_ITEMS: usize = 200;

/// What a hint shows as the value of a text that is missing.
const ANY_TEXT: &str = "\"…\"";

pub static KEYS: KeyTable = key_table!(
    KeyTable::new("lesson"),
    [START, CONTROLS, HINTS, SUMMARY, PREDICT, BUTTONS, GOALS, SOLUTION, WRONG_ANSWERS]
);

const fn list(name: &'static str, items: &'static ValueShape, least: usize) -> NodeKey {
    key::nested(name, ValueShape::list(items).counted(least..=usize::MAX))
}

pub static START: NumberKey = key::number("start", 0..=usize::MAX).means(words!(LessonKeyStart));

pub static CONTROLS: NodeKey =
    list("controls", &ValueShape::Choice(PageControl::CHOICES.keywords), 0)
        .means(words!(LessonKeyControls));

pub static HINTS: NodeKey = list("hints", &ValueShape::Text, 0).means(words!(LessonKeyHints));

pub static SUMMARY: TextKey = key::text("summary").means(words!(LessonKeySummary));

pub static PREDICT: NodeKey =
    key::nested("predict", ValueShape::Table(&PREDICTION)).means(words!(LessonKeyPredict));

pub static BUTTONS: NodeKey =
    list("button", &ValueShape::Table(&BUTTON), 0).means(words!(LessonKeyButtons));

pub static GOALS: NodeKey =
    list("goal", &ValueShape::Table(&GOAL), 1).needed().means(words!(LessonKeyGoals));

pub static SOLUTION: NodeKey = list("solution", &STEP, 0).means(words!(LessonKeySolution));

pub static WRONG_ANSWERS: NodeKey =
    list("wrong", &ValueShape::Table(&WRONG_ANSWER), 0).means(words!(LessonKeyWrongAnswers));

static PREDICTION: KeyTable =
    key_table!(KeyTable::new("prediction"), [QUESTION, CHOICES, ANSWER, BECAUSE]);

pub static QUESTION: TextKey =
    key::text("question").required(ANY_TEXT).means(words!(LessonKeyQuestion));

pub static CHOICES: NodeKey =
    list("choices", &ValueShape::Scalar, 2).needed().means(words!(LessonKeyChoices));

pub static ANSWER: TextKey = key::value("answer").required(ANY_TEXT).means(words!(LessonKeyAnswer));

pub static BECAUSE: TextKey = key::text("because").means(words!(LessonKeyBecause));

/// A step of any verb, with these keys as well.
pub static BUTTON: KeyTable = key_table!(KeyTable::new("button").open(), [BUTTON_TEXT]);

pub static BUTTON_TEXT: TextKey =
    key::text("text").required(ANY_TEXT).means(words!(LessonKeyButtonText));

/// An `expect` step, with these keys as well.
pub static GOAL: KeyTable =
    key_table!(KeyTable::new("goal").extending(&ASSERTION), [GOAL_TEXT, WHY, ONCE]);

/// A goal is never taken as a step, so a label, a remark or an outcome would mean nothing in it.
static ASSERTION: KeyTable = KeyTable { base: None, ..*Verb::Expect.keys() };

/// The verb, which a goal must have.
pub static GOAL_TABLE: TextKey = key::text(Verb::Expect.keyword()).required("\"ORDERS.active\"");

pub static GOAL_TEXT: TextKey = BUTTON_TEXT.means(words!(LessonKeyGoalText));

pub static WHY: TextKey = key::text("why").means(words!(LessonKeyWhy));

pub static ONCE: FlagKey = key::flag("once").means(words!(LessonKeyOnce));

static WRONG_ANSWER: KeyTable =
    key_table!(KeyTable::new("wrong_answer"), [WRONG_TEXT, WRONG_STEPS]);

pub static WRONG_TEXT: TextKey = BUTTON_TEXT.means(words!(LessonKeyWrongText));

pub static WRONG_STEPS: NodeKey =
    list("steps", &STEP, 0).required("[{ run = \"DTP\" }]").means(words!(LessonKeyWrongSteps));

/// The step in a button or a goal: the table without the keys that `kind` adds to a step.
pub fn step_within(table: &Node, kind: &KeyTable) -> Node {
    let mut step = Node { value: table.value.clone(), ..table.key() };
    for key in kind.listed {
        step.remove(key.name);
    }
    step
}
