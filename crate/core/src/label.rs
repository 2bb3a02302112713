//! What actions and views may be called, and how many actions there may be.

use crate::error::{Error, Result};

/// The label for stillness and for movement that a model does not know.
pub const NONE: &str = "none";
/// The most actions in a model.
pub const MAX_ACTIONS: usize = 1000;
/// The most characters in a label or a view's name.
pub const MAX_LABEL: usize = 200;

pub fn is_name(name: &str) -> bool {
    (1..=MAX_LABEL).contains(&name.chars().count()) && !name.contains(char::is_control)
}

/// The distinct labels but [`NONE`], in alphabetical order, if a model can hold them.
pub fn check_labels<'a>(labels: impl IntoIterator<Item = &'a str>) -> Result<Vec<&'a str>> {
    let mut actions = Vec::new();
    for label in labels.into_iter().filter(|&label| label != NONE) {
        let Err(place) = actions.binary_search(&label) else {
            continue;
        };
        if !is_name(label) {
            let printable = label.chars().filter(|letter| !letter.is_control());
            let start = String::from_iter(printable.take(40));
            return Err(Error::Training(format!(
                "the label \"{start}\" is not one line of 1 to {MAX_LABEL} characters; rename it"
            )));
        }
        if actions.len() == MAX_ACTIONS {
            return Err(Error::Training(format!(
                "a model holds {MAX_ACTIONS} actions, and there are more; remove some, or make several models"
            )));
        }
        actions.insert(place, label);
    }
    Ok(actions)
}
