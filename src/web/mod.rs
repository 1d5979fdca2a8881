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
    "board.css",
    "control/daily.js",
    "control/duel.js",
    "control/frame.js",
    "control/game.js",
    "control/library.js",
    "control/play.js",
    "control/reverse.js",
    "control/room.js",
    "control/setup.js",
    "control/store.js",
    "control/thinking.js",
    "control/watch.js",
    "docs.html",
    "docs.js",
    "edge/api.js",
    "edge/follow.js",
    "edge/navigation.js",
    "edge/storage.js",
    "extras.css",
    "icon.svg",
    "index.html",
    "layout.css",
    "main.js",
    "page.css",
    "state/app.js",
    "state/daily.js",
    "state/draft.js",
    "state/duel.js",
    "state/earlier.js",
    "state/game.js",
    "state/library.js",
    "state/play.js",
    "state/reverse.js",
    "state/room.js",
    "state/scoring.js",
    "state/setup.js",
    "state/thinking.js",
    "state/transfer.js",
    "view/board.js",
    "view/chart.js",
    "view/composer.js",
    "view/daily.js",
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
    "view/room.js",
    "view/setup.js",
    "view/standings.js",
    "view/statistics.js",
    "view/summary.js",
    "view/thinking.js",
    "view/watch.js",
    "words/en.js",
    "words/he.js",
];
