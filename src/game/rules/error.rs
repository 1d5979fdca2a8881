/// Why rules cannot be played or won.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RulesError {
    field: &'static str,
    message: String,
}

impl RulesError {
    pub(crate) fn new(field: &'static str, message: impl Into<String>) -> Self {
        Self { field, message: message.into() }
    }

    /// The rule to change, as the HTTP API names it.
    pub fn field(&self) -> &str {
        self.field
    }
}
