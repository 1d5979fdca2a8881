//! Draws pegs: in color on a terminal, plain when piped or under `NO_COLOR`.

use std::io;

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, RgbColor, Style};

use crate::game::Color;
use crate::text::escape_controls;

pub struct Paint {
    colored: bool,
    true_color: bool,
}

impl Paint {
    pub fn for_stdout() -> Self {
        Self {
            colored: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            true_color: std::env::var("COLORTERM")
                .is_ok_and(|depth| depth == "truecolor" || depth == "24bit"),
        }
    }

    pub fn peg(&self, name: &str) -> String {
        match Color::named(name) {
            _ if !self.colored => escape_controls(name),
            Some(color) => {
                let style = self.style(color.rgb);
                format!("{style} {} {name} {style:#}", color.symbol)
            }
            None => format!("{0} {1} {0:#}", Style::new().invert().bold(), escape_controls(name)),
        }
    }

    fn style(&self, rgb: u32) -> Style {
        let [_, red, green, blue] = rgb.to_be_bytes();
        let is_light = 2 * u32::from(red) + 7 * u32::from(green) + u32::from(blue) > 1300;
        // The nearest of the 6 × 6 × 6 colors that every terminal has.
        let level =
            |channel: u8| if channel < 48 { 0 } else { (channel.saturating_sub(35) / 40).max(1) };
        let nearest = Ansi256Color(16 + 36 * level(red) + 6 * level(green) + level(blue));
        let background =
            if self.true_color { RgbColor(red, green, blue).into() } else { nearest.into() };
        Style::new()
            .bg_color(Some(background))
            .fg_color(Some(Ansi256Color(if is_light { 16 } else { 231 }).into()))
    }
}
