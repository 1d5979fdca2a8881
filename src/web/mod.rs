//! The files of the web game and the API viewer, built into the binary.

macro_rules! embed {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!($name))),*] };
}

macro_rules! embed_unpacked {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!(env!("OUT_DIR"), "/", $name)))),*] };
}

/// Swagger UI, which `build.rs` unpacks.
pub static VIEWER_FILES: &[(&str, &str)] = embed_unpacked![
    "swagger-ui-bundle.js",
    "swagger-ui.css",
    "swagger-ui-license.txt",
    "swagger-ui-notice.txt"
];

/// Each file's name and text.
pub static FILES: &[(&str, &str)] = embed![
    "api.js",
    "board.css",
    "board.js",
    "chart.js",
    "composer.js",
    "control/duel.js",
    "control/frame.js",
    "control/game.js",
    "control/library.js",
    "control/play.js",
    "control/reverse.js",
    "control/setup.js",
    "control/store.js",
    "dialogs.js",
    "docs.html",
    "docs.js",
    "dom.js",
    "duel-link.js",
    "duel.js",
    "edge/api.js",
    "edge/follow.js",
    "edge/navigation.js",
    "edge/storage.js",
    "en.js",
    "he.js",
    "icon.svg",
    "index.html",
    "language.js",
    "main.js",
    "navigation.js",
    "notice.js",
    "page.css",
    "panels.js",
    "pegs.js",
    "reverse.js",
    "setup.js",
    "solo.js",
    "state/app.js",
    "state/draft.js",
    "state/duel.js",
    "state/earlier.js",
    "state/game.js",
    "state/library.js",
    "state/play.js",
    "state/reverse.js",
    "state/setup.js",
    "statistics.js",
    "storage.js",
    "view/board.js",
    "view/chart.js",
    "view/composer.js",
    "view/dialogs.js",
    "view/dom.js",
    "view/duel.js",
    "view/frame.js",
    "view/game.js",
    "view/library.js",
    "view/locale.js",
    "view/panels.js",
    "view/pegs.js",
    "view/reverse.js",
    "view/setup.js",
    "view/statistics.js",
    "words/en.js",
    "words/he.js",
];
