use crate::{CodeError, SolveError};

/// Something that did not work. Play goes on after all but the last two.
#[derive(Debug, thiserror::Error)]
pub enum CliError {
    #[error("{0}")]
    Refused(String),
    /// No code fits the scores from `turn` on.
    #[error("No code fits the scores up to guess {turn}.")]
    Contradiction { turn: usize, suspects: Option<Vec<usize>> },
    /// Play had moved on from what was last seen of it.
    #[error("{0}")]
    Behind(String),
    #[error(
        "The server does not know your token there. The host may have removed you, or handed your seat on."
    )]
    Stranger,
    #[error("this server has no such {0}: the link is wrong, or it has expired or been deleted")]
    Gone(&'static str),
    #[error("{0}")]
    Fatal(String),
}

impl CliError {
    pub fn refusal(cause: impl ToString) -> Self {
        Self::Refused(cause.to_string())
    }

    pub fn ends_play(&self) -> bool {
        matches!(self, Self::Gone(_) | Self::Fatal(_))
    }
}

impl From<SolveError> for CliError {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Contradiction { turn, suspects }
            | SolveError::ImpossibleScore { turn, suspects, .. } => {
                Self::Contradiction { turn, suspects }
            }
            other => Self::refusal(other),
        }
    }
}

impl From<CodeError> for CliError {
    fn from(error: CodeError) -> Self {
        Self::refusal(error)
    }
}
