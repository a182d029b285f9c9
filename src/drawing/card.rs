//! What each card of the flow shows.
//!
//! Every object, DTP, error stack, virtual provider and process chain is one card. From top to
//! bottom, a card has:
//!
//! ```text
//! STANDARD DSO              kind
//! ORDERS                    name
//! [unique] [no SIDs]        traits
//! Active table   2 rows     sections: tables, packages, totals, lines of text
//! (✓ 3) (✓ 8)               requests
//! ```

use std::rc::Rc;

use super::layout::{CardSlot, columns};
use super::looks::{Badge, Glyph, Tone};
use crate::engine::report::Total;
use crate::lab::view::{
    ChainView, DtpView, Lanes, ObjectView, PackageView, ProviderView, RequestLine, Summary,
    TableView, View,
};
use crate::message;
use crate::message::Message;
use crate::model::TableKind;
use crate::scenario::PageControl;

const SHOWN_REQUESTS: usize = 4;
/// In a model with more objects than this, only the cards at work are unfolded.
const ROOMY_OBJECTS: usize = 8;

#[derive(Clone, PartialEq)]
pub struct Card {
    pub subject: CardSubject,
    /// The name by which edges find it. It differs from `name` only for an error stack.
    pub node: String,
    pub shape: CardShape,
    /// Whether the present beat is about it.
    pub is_active: bool,
    /// A folded card shows how many rows its tables have, and not the rows.
    pub is_unfolded: bool,
    pub kind: Message,
    pub name: String,
    pub traits: Vec<Message>,
    /// What a DTP's transformation has. It follows the traits, and on the page it is a link.
    pub transformation: Option<Message>,
    pub sections: Vec<CardSection>,
    /// The newest few, oldest first.
    pub requests: Vec<RequestLine>,
    /// Stands in the place of the requests, on a card that can have none.
    pub footnote: Option<Message>,
}

/// What a card stands for. The page chooses the card's buttons by it.
#[derive(Clone, PartialEq)]
pub enum CardSubject {
    Object(Rc<ObjectView>),
    Dtp(Rc<DtpView>),
    ErrorStack(Rc<DtpView>, Rc<TableView>),
    Provider(Rc<ProviderView>),
    Chain(ChainView),
}

#[derive(Clone, PartialEq)]
pub enum CardShape {
    Plain,
    /// Dashed, because it holds no data.
    Virtual,
    /// An error stack, which hangs below its DTP.
    Stack {
        is_filled: bool,
    },
    /// A folded DTP: one line with its name and kind, and the count of its error stack.
    Pill {
        stacked: Option<Badge>,
    },
}

#[derive(Clone, PartialEq)]
pub enum CardSection {
    Table {
        heading: Message,
        table: Rc<TableView>,
    },
    Package(PackageView),
    Lanes(Lanes),
    Text(Message),
    /// Text of less weight.
    Remark(Message),
    Warning(Message),
    Totals(Vec<Total>),
    /// A chain's latest run and its result, if it has ever run.
    LatestRun(Option<(Message, Badge)>),
}

/// The cards that the user has unfolded (`true`) or folded, by name. The others follow the story.
#[derive(Default)]
pub struct Folds(pub Vec<(String, bool)>);

impl Folds {
    fn choice(&self, name: &str) -> Option<bool> {
        self.0.iter().find(|(card, _)| card == name).map(|&(_, is_unfolded)| is_unfolded)
    }

    fn unfolds_object(&self, view: &View, object: &ObjectView) -> bool {
        let subject = view.beat().map_or("", |beat| &beat.subject);
        let is_at_work = match view.dtp(subject) {
            Some(dtp) => dtp.source == object.name || dtp.target == object.name,
            None => subject == object.name,
        };
        self.choice(&object.name).unwrap_or(view.objects.len() <= ROOMY_OBJECTS || is_at_work)
    }

    fn unfolds_dtp(&self, view: &View, dtp: &DtpView) -> bool {
        let is_alone = view.dtps.len() + view.providers.len() == 1;
        let has_room = view.objects.len() <= ROOMY_OBJECTS;
        self.choice(&dtp.name).unwrap_or(has_room && (dtp.is_notable || is_alone))
    }
}

/// The flow's columns from left to right, each with its cards from top to bottom.
pub fn cards(view: &View, folds: &Folds) -> Vec<Vec<Card>> {
    let unfolded_dtps: Vec<bool> =
        view.dtps.iter().map(|dtp| folds.unfolds_dtp(view, dtp)).collect();
    let cards_in = |slot: CardSlot| match slot {
        CardSlot::Object(at) => {
            let object = &view.objects[at];
            vec![Card::of_object(view, object, folds.unfolds_object(view, object))]
        }
        CardSlot::Dtp(at) if unfolded_dtps[at] => {
            let mut cards = vec![Card::of_dtp(&view.dtps[at])];
            cards.extend(Card::of_error_stack(&view.dtps[at]));
            cards
        }
        CardSlot::Dtp(at) => vec![Card::of_folded_dtp(&view.dtps[at])],
        CardSlot::Provider(at) => vec![Card::of_provider(&view.providers[at])],
        CardSlot::Chain(at) => vec![Card::of_chain(&view.chains[at])],
    };
    let mut flow = Vec::new();
    for slots in columns(view, &unfolded_dtps) {
        let mut column = Vec::new();
        for slot in slots {
            column.append(&mut cards_in(slot));
        }
        for card in &mut column {
            card.is_active = view.beat().is_some_and(|beat| beat.subject == card.node);
        }
        flow.push(column);
    }
    flow
}

impl Card {
    fn new(subject: CardSubject, kind: Message, name: &str) -> Card {
        Card {
            subject,
            node: name.into(),
            shape: CardShape::Plain,
            is_active: false,
            is_unfolded: true,
            kind,
            name: name.into(),
            traits: Vec::new(),
            transformation: None,
            sections: Vec::new(),
            requests: Vec::new(),
            footnote: None,
        }
    }

    fn of_object(view: &View, object: &Rc<ObjectView>, is_unfolded: bool) -> Card {
        let subject = CardSubject::Object(object.clone());
        let mut card = Card::new(subject, object.kind.label(), &object.name);
        card.is_unfolded = is_unfolded;
        card.traits = object.traits.clone();
        for table in &object.tables {
            // In a lesson that offers no compression, an empty E table only distracts.
            let is_empty_e_table = table.count == 0 && table.name.is(TableKind::ETable);
            if !is_empty_e_table || view.shows(PageControl::Manage) {
                let heading = table.heading.clone();
                card.sections.push(CardSection::Table { heading, table: table.clone() });
            }
        }
        if let Some(extractor) = &object.extractor {
            card.sections.extend(extractor.subscribers.iter().cloned().map(CardSection::Remark));
        }
        if is_unfolded {
            card.sections.extend(object.lanes.clone().map(CardSection::Lanes));
            card.add_summary(&object.summary);
        }
        let earlier = object.requests.len().saturating_sub(SHOWN_REQUESTS);
        card.requests = object.requests[earlier..].to_vec();
        card
    }

    fn of_dtp(dtp: &Rc<DtpView>) -> Card {
        let kind = if dtp.delta { message!(CardDeltaDtp) } else { message!(CardFullDtp) };
        let mut card = Card::new(CardSubject::Dtp(dtp.clone()), kind, &dtp.name);
        card.traits = dtp.traits.clone();
        card.transformation = Some(dtp.transformation.clone());
        let Some(run) = &dtp.run else {
            card.sections.push(CardSection::Remark(message!(CardNoRequestYet)));
            return card;
        };
        let RequestLine { transferred, added, .. } = run.request;
        let counts = message!(CardTransferredAndAdded { transferred, added });
        card.sections.extend(run.packages.iter().cloned().map(CardSection::Package));
        card.sections.extend(run.lanes.clone().map(CardSection::Lanes));
        card.sections.push(CardSection::Remark(counts));
        card.requests.push(run.request.clone());
        card
    }

    fn of_folded_dtp(dtp: &Rc<DtpView>) -> Card {
        let kind = if dtp.delta { message!(CardDeltaPill) } else { message!(CardFullPill) };
        let records = dtp.stack.as_ref().map_or(0, |stack| stack.count);
        let stacked = (records > 0).then(|| Badge {
            tone: Tone::Red,
            glyph: Glyph::Cross,
            label: message!(CardStackedRecords { records }),
        });
        let mut card = Card::new(CardSubject::Dtp(dtp.clone()), kind, &dtp.name);
        card.shape = CardShape::Pill { stacked };
        card.is_unfolded = false;
        card
    }

    fn of_error_stack(dtp: &Rc<DtpView>) -> Option<Card> {
        let stack = dtp.stack.clone()?;
        let heading = match dtp.group.is_empty() {
            true => message!(CardStackHasNoKey),
            false => message!(CardStackKey { fields: dtp.group.join(", ") }),
        };
        let subject = CardSubject::ErrorStack(dtp.clone(), stack.clone());
        let mut card = Card::new(subject, message!(CardErrorStack), &dtp.name);
        card.node = stack.name.to_string();
        card.shape = CardShape::Stack { is_filled: stack.count > 0 };
        card.sections.push(CardSection::Table { heading, table: stack });
        Some(card)
    }

    fn of_provider(provider: &Rc<ProviderView>) -> Card {
        let subject = CardSubject::Provider(provider.clone());
        let mut card = Card::new(subject, provider.kind.label(), &provider.name);
        card.shape = CardShape::Virtual;
        card.sections.extend(provider.recipe.iter().cloned().map(CardSection::Text));
        card.add_summary(&provider.summary);
        card.footnote = Some(message!(CardHoldsNoData));
        card
    }

    fn of_chain(chain: &ChainView) -> Card {
        let subject = CardSubject::Chain(chain.clone());
        let mut card = Card::new(subject, message!(CardProcessChain), &chain.name);
        card.traits.push(chain.manner.clone());
        if chain.is_scheduled {
            card.traits.push(message!(CardChainIsScheduled));
        }
        let latest = chain.latest.as_ref().map(|run| {
            let label = message!(CardChainRun { run: run.number, time: &run.started });
            (label, Badge::of_result(run.result))
        });
        card.sections.push(CardSection::LatestRun(latest));
        card
    }

    fn add_summary(&mut self, summary: &Summary) {
        if !summary.totals.is_empty() {
            self.sections.push(CardSection::Totals(summary.totals.clone()));
        }
        self.sections.extend(summary.notes.iter().cloned().map(CardSection::Warning));
    }

    pub fn is_pill(&self) -> bool {
        matches!(self.shape, CardShape::Pill { .. })
    }
}
