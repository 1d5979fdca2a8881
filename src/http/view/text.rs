//! `?text` and `/help`: replies for a person with curl.
//!
//! They go to a terminal, and their commands to a shell. So control characters in users' text are escaped, and a command
//! holds none at all: a color can be named `$(id)`.

use std::convert::Infallible;
use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::Response;
use uuid::Uuid;

use crate::game::room::Phase;
use crate::game::{Code, Feedback, Game, Rules, Status, Turn, wording};
use crate::http::reply::plain_text;
use crate::http::{App, PublicUrl, query};
use crate::service::PlayerGame;
use crate::solver::Advice;
use crate::text::{counted, escape_controls};

/// Writes text with commands for this server, as the request reached it.
pub struct TextView {
    /// Safe between double quotes, and ends in a slash.
    url: String,
    is_private: bool,
}

/// A [`TextView`] if the request has `?text`.
pub struct AsText(pub Option<TextView>);

impl FromRequestParts<Arc<App>> for TextView {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        let page = PublicUrl::from_request_parts(parts, app).await?.page(&parts.headers);
        let escaped = |byte: u8| match byte {
            _ if byte.is_ascii_alphanumeric() || b"-._~:/%[]".contains(&byte) => {
                char::from(byte).into()
            }
            _ => format!("%{byte:02X}"),
        };
        let url = page.as_deref().unwrap_or("http://SERVER/").bytes().map(escaped).collect();
        Ok(Self { url, is_private: app.settings.private })
    }
}

impl FromRequestParts<Arc<App>> for AsText {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Infallible> {
        if !query::wants_text(&parts.uri) {
            return Ok(Self(None));
        }
        TextView::from_request_parts(parts, app).await.map(Some).map(Self)
    }
}

impl TextView {
    pub fn help(&self) -> Response {
        let (url, classic) = (&self.url, Rules::default());
        let private = if self.is_private {
            " This server is private, so first set KEY to an API key."
        } else {
            ""
        };
        plain_text(format!(
            r#"Bul Pgia: break the computer's secret code.
{rules}

To play, paste these one at a time.{private}
  ID=$(curl -s{key} -X POST "{url}games" | cut -d'"' -f4)
  curl "{url}games/$ID/guesses?text" -d "red red blue blue"
  curl "{url}games/$ID/guesses?text" -d "r b g y"
Guess until you win. To see the board, to get a hint, and to give up:
  curl "{url}games/$ID?text"
  curl -X POST "{url}games/$ID/hints?text"
  curl -X POST "{url}games/$ID/resign?text"
For another board (try also feedback=marks, puzzle=true or daily=true):
  curl{key} "{url}games?text" -d length=5 -d colors=8

Without ?text the replies are JSON. The whole API is at {url}docs
The web game is at {url}
"#,
            rules = described(&classic),
            key = self.key_option(),
        ))
    }

    /// The rules, the board, and the next step.
    pub fn game(&self, id: Uuid, player_game: &PlayerGame) -> Response {
        let game = &player_game.game;
        let secret = game.secret().map(|secret| format!("The code was {}.", names(game, secret)));
        let secret = secret.unwrap_or("The code shows when the room finishes.".into());
        let again = format!(
            "For a new classic game:\n  curl{} -X POST \"{}games?text\"",
            self.key_option(),
            self.url
        );
        let next = match game.status() {
            Status::Won => format!("You win!\n{secret}\n{again}"),
            Status::Lost => format!("You lose!\n{secret}\n{again}"),
            Status::Playing if player_game.phase() == Some(Phase::Waiting) => {
                format!(
                    "The host has not started yet. To look again:\n  curl \"{}games/{id}?text\"",
                    self.url
                )
            }
            Status::Playing => self.next_guess(id, game),
        };
        plain_text(format!("{}\n{next}\n", board(game)))
    }

    pub fn hint(&self, id: Uuid, game: &Game, advice: Advice) -> Response {
        let (board, guess) = (board(game), names(game, advice.guess()));
        let left = advice
            .candidate_count()
            .map(|count| format!(" ({} left)", counted(count as usize, "code")));
        let (left, next) = (left.unwrap_or_default(), self.next_guess(id, game));
        plain_text(format!("{board}\nHint: try {guess}{left}\n{next}\n"))
    }

    fn next_guess(&self, id: Uuid, game: &Game) -> String {
        let (left, pegs) =
            (counted(game.guesses_left(), "guess"), vec!["COLOR"; game.rules().length()]);
        format!(
            "{left} left. Put in your colors:\n  curl \"{}games/{id}/guesses?text\" -d \"{}\"",
            self.url,
            pegs.join(" ")
        )
    }

    fn key_option(&self) -> &'static str {
        if self.is_private { r#" -H "X-Api-Key: $KEY""# } else { "" }
    }
}

fn described(rules: &Rules) -> String {
    let colors = escape_controls(&rules.palette().names().collect::<Vec<_>>().join(" "));
    let has_marks = rules.feedback() == Feedback::Marks;
    wording::rules(rules, &colors)
        + if has_marks { "\nMarks: what each peg earned, in order." } else { "" }
}

fn board(game: &Game) -> String {
    let clues = game.clues().iter().map(|&clue| format!("Clue: {}\n", row(game, clue)));
    let turns = game.turns().iter().zip(1..).map(|(&turn, number)| {
        let by = game.name_of(number).map(|name| format!("  (by {})", escape_controls(name)));
        format!("{number:4}. {}{}\n", row(game, turn), by.unwrap_or_default())
    });
    let puzzle = game.clues().first().map(|_| "Exactly one code fits all the clues.\n".to_owned());
    let rows: String = puzzle.into_iter().chain(clues).chain(turns).collect();
    format!("{}\n{}{rows}", described(game.rules()), if rows.is_empty() { "" } else { "\n" })
}

/// The score comes first, so that it lines up, and no color's name can reorder it.
fn row(game: &Game, turn: Turn) -> String {
    let (feedback, score) = (game.rules().feedback(), turn.score());
    let marks =
        if feedback == Feedback::Marks { format!("  Marks: {score}") } else { String::new() };
    format!("{}  {}{marks}", wording::counts(feedback, score), names(game, turn.guess()))
}

fn names(game: &Game, code: Code) -> String {
    escape_controls(&crate::api::names(game.rules(), code).join(" "))
}
