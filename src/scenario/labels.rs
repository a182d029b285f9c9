//! The three ways to name a request: a step's `as` label, `ORDERS#3`, or its number.

use std::collections::HashMap;

use crate::data::words::quoted;
use crate::engine::{RequestId, Warehouse};
use crate::model::Problems;

/// A label maps to nothing while its step has not made a request.
#[derive(Clone, Default)]
pub struct Labels(pub HashMap<String, Option<RequestId>>);

impl Labels {
    /// The request, or `None` if the name is sound but no such request has been made.
    /// Fails with a message and a hint.
    pub fn resolve(&self, name: &str, warehouse: &Warehouse) -> Result<Option<RequestId>, (String, String)> {
        if let Some(request) = self.0.get(name) {
            return Ok(*request);
        }
        if let Ok(number) = name.parse::<RequestId>() {
            return Ok(Some(number).filter(|&number| number as usize <= warehouse.requests().len()));
        }
        let ordinal = name
            .split_once('#')
            .and_then(|(object, ordinal)| Some((object, ordinal.parse::<usize>().ok()?.checked_sub(1)?)));
        match ordinal {
            Some((object, index)) if warehouse.model().objects.contains_key(object) => {
                Ok(warehouse.store(object).loads.get(index).copied())
            }
            _ => {
                let mut known: Vec<&str> = self.0.keys().map(String::as_str).collect();
                known.sort_unstable();
                let hint = match known.is_empty() {
                    true => {
                        "Name it with `as` on an earlier step, or write \"ORDERS#3\" for the third request in ORDERS."
                            .into()
                    }
                    false => Problems::suggest(name, known),
                };
                Err((format!("no earlier step makes a request named {}", quoted(name)), hint))
            }
        }
    }

    /// The name for a request that survives the most edits of the scenario.
    pub fn name_of(&self, id: RequestId, warehouse: &Warehouse) -> String {
        let label = self.0.iter().find(|(_, request)| **request == Some(id)).map(|(label, _)| label.clone());
        label.unwrap_or_else(|| warehouse.request(id).reference())
    }
}
