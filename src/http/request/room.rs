//! The body that opens a room.

use uuid::Uuid;

use super::values::named;
use super::{
    CodeInput, Creator, Flag, LONGEST_CLOCK, Object, OrFalse, RuleFields, Text, Whole, game_rules,
    given, layered, read_name, with_rule_fields,
};
use crate::game::room::{MAX_PLAYERS, Reveal, Settings};
use crate::http::problem::Problem;
use crate::service::{Origin, RoomPlan};

const USUAL_PLAYERS: u32 = 100;

named!(
    RevealName(Reveal),
    "When a player who did not win is shown the code: `at_close` of the room (the default), or `at_finish` of their own game."
);

with_rule_fields! {
    /// Rules, and how the room is run. All is optional.
    #[schema(examples(json!({"title": "Class 5b", "lobby": true, "time_limit": 600})))]
    pub struct NewRoom<'a> {
        #[schema(value_type = Option<RuleFields>)]
        rules: Option<Object<RuleFields>>,
        /// The host's own code. Without it, a random one.
        #[serde(borrow)]
        #[schema(value_type = Option<CodeInput>)]
        secret: Option<OrFalse<CodeInput<'a>>>,
        /// A finished game's id, in place of rules, `secret` and `puzzle`. Its result becomes player 0.
        #[schema(value_type = Option<String>, format = "uuid")]
        from: Option<OrFalse<String>>,
        /// Everyone gets the same clues, which exactly one code fits.
        #[schema(value_type = Option<bool>)]
        puzzle: Option<Flag>,
        /// What the room is called.
        #[schema(value_type = Option<String>, max_length = 64)]
        title: Option<Text>,
        /// The host's name, and with `from` that of player 0.
        #[schema(value_type = Option<String>, max_length = 64)]
        name: Option<Text>,
        /// A token of your own making. Without it, the server makes one.
        #[schema(pattern = "^[!-~]{16,128}$")]
        token: Option<String>,
        /// A secret of your own. Later requests with it get the same room, with 200.
        #[schema(pattern = "^[!-~]{16,128}$")]
        key: Option<String>,
        /// Players gather, and nobody may play until the host starts.
        #[schema(value_type = Option<bool>)]
        lobby: Option<Flag>,
        /// False shuts the door at the start. That needs `lobby`.
        #[schema(value_type = Option<bool>)]
        late_joins: Option<Flag>,
        /// The room closes this many seconds after its start.
        #[schema(value_type = Option<u32>, minimum = 1, maximum = 604800)]
        time_limit: Option<Whole>,
        /// 100 unless given.
        #[schema(value_type = Option<u16>, minimum = 1, maximum = 1000)]
        max_players: Option<Whole>,
        /// Whether its games give hints and positions.
        #[schema(value_type = Option<bool>)]
        hints: Option<Flag>,
        reveal: Option<RevealName>,
        /// Whether the host's token shows the code and everyone's guesses during play. With
        /// `secret` or `from` it always does.
        #[schema(value_type = Option<bool>)]
        host_sees: Option<Flag>,
        /// Gives it eight digits that lead to it, and to its later rounds.
        #[schema(value_type = Option<bool>)]
        pin: Option<Flag>,
    }
}

impl<'a> NewRoom<'a> {
    pub fn read(self) -> Result<(Origin<'a>, RoomPlan, Creator), Problem> {
        let layer = layered(self.flat_rules(), self.rules.as_ref());
        let is_puzzle = Flag::is_set(self.puzzle);
        let (secret, from) = (given(self.secret), given(self.from));
        let settings = Settings {
            title: read_name(self.title, "title")?,
            host_name: read_name(self.name, "name")?,
            lobby: Flag::is_set(self.lobby),
            late_joins: self.late_joins.is_none_or(|flag| flag.0),
            time_limit: self
                .time_limit
                .map(|limit| limit.up_to(LONGEST_CLOCK, "time_limit"))
                .transpose()?,
            max_players: self
                .max_players
                .map_or(Ok(USUAL_PLAYERS), |most| most.up_to(MAX_PLAYERS.into(), "max_players"))?
                as u16,
            hints: Flag::is_set(self.hints),
            reveal: self.reveal.map(|name| name.0).unwrap_or_default(),
            host_sees: Flag::is_set(self.host_sees) || secret.is_some() || from.is_some(),
        };
        if !settings.late_joins && !settings.lobby {
            let detail =
                "Without a lobby every join is late, so nobody could play. Add \"lobby\":true.";
            return Err(Problem::conflict("late_joins", "lobby", detail));
        }
        let others = [
            ("secret", secret.is_some()),
            ("puzzle", is_puzzle),
            ("rules", !layer.is_empty() || self.rules.is_some()),
        ];
        let origin = match from {
            Some(id) => Origin::Copied(read_from(&id, &others)?),
            None => Origin::chosen_or_random(
                game_rules(layer, is_puzzle)?,
                secret.map(|secret| secret.0),
            ),
        };
        let plan = RoomPlan { settings, is_puzzle, has_pin: Flag::is_set(self.pin) };
        Ok((origin, plan, Creator::read(self.key, self.token)?))
    }
}

/// The game that `from` names. None of `others` may be given beside it.
pub fn read_from(id: &str, others: &[(&str, bool)]) -> Result<Uuid, Problem> {
    if let Some((other, _)) = others.iter().find(|(_, is_given)| *is_given) {
        let detail = format!("'from' copies that game's {other}. Send it without {other}.");
        return Err(Problem::conflict("from", other, detail));
    }
    // A malformed id names no game, which matters only if there is one to create.
    Ok(Uuid::try_parse(id).unwrap_or_default())
}
