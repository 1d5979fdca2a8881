/// A built-in color: its names, and what it takes to draw its peg.
#[derive(Debug)]
pub struct Color {
    pub name: &'static str,
    pub hebrew: &'static str,
    pub rgb: u32,
    /// Every emoji that is read as this color. The first is the one to show.
    pub emoji: &'static [&'static str],
    /// Tells pegs apart without their color.
    pub symbol: &'static str,
}

const fn color(
    name: &'static str,
    hebrew: &'static str,
    rgb: u32,
    symbol: &'static str,
    emoji: &'static [&'static str],
) -> Color {
    Color { name, hebrew, rgb, emoji, symbol }
}

pub static COLORS: [Color; super::MAX_COLORS] = [
    color("red", "אדום", 0xd92d2d, "▲", &["🔴", "🟥", "❤"]),
    color("blue", "כחול", 0x2563eb, "■", &["🔵", "🟦", "💙"]),
    color("green", "ירוק", 0x15853f, "●", &["🟢", "🟩", "💚"]),
    color("purple", "סגול", 0x9333ea, "◆", &["🟣", "🟪", "💜"]),
    color("pink", "ורוד", 0xf98fc4, "✿", &["🩷"]),
    color("yellow", "צהוב", 0xfacc15, "★", &["🟡", "🟨", "💛"]),
    color("orange", "כתום", 0xfb8c1e, "▼", &["🟠", "🟧", "🧡"]),
    color("white", "לבן", 0xfafafa, "○", &["⚪", "⬜", "🤍"]),
    color("cyan", "תכלת", 0x5fd4f4, "✚", &["🩵"]),
    color("maroon", "בורדו", 0x7f1d2d, "✕", &["🟤", "🟫", "🤎"]),
    color("lime", "ליים", 0xa3e635, "△", &[]),
    color("navy", "נייבי", 0x1b2a6b, "□", &[]),
    color("teal", "טורקיז", 0x0f7f7a, "◇", &[]),
    color("silver", "אפור", 0xb4bac4, "◐", &["🩶"]),
    color("indigo", "אינדיגו", 0x4f2ba8, "☆", &[]),
    color("khaki", "חאקי", 0xc3b077, "≡", &[]),
];

impl Color {
    pub fn named(name: &str) -> Option<&'static Self> {
        COLORS.iter().find(|color| color.name.eq_ignore_ascii_case(name))
    }
}
