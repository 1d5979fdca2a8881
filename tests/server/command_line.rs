use crate::support::*;

fn output(args: &[&str]) -> String {
    let output = finish(&mut binary(args), b"");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_bad_flag_gets_one_clear_line() {
    let taken = Server::start(&[]);
    let in_use = ["--listen", &taken.address];
    let cases = [
        (in_use.as_slice(), "in use"),
        (&["--listen", "80800"], "HOST:PORT"),
        (&["serve", "--ttl", "7"], "--ttl"),
        (&["--max-gaems", "3"], "--max-games"),
        (&["--cors-origin", "example.com"], "https://example.com"),
        (&["--frame-origin", "https://a.example; script-src *"], "--frame-origin"),
        (&["--frame-origin", "*"], "https://example.com"),
        (&["--public-url", "example.org/games"], "https://example.org/games/"),
        (&["--store", "postgres://me:hunter2@localhost"], "--store must be"),
        (&["--store", "redis://me:hunter2"], "cannot use the store"),
        (&["--store", "sqlite:/no/such/folder/games.db"], "No such file"),
        (&["play", "--length", "11"], "length must be"),
        (&["play", "--daily"], "add --server URL"),
        (&["play", "--duel"], "or --computer"),
        (&["play", "--room"], "needs --server"),
        (&["play", "localhost/#/daily", "--length", "5"], "cannot be used with"),
        (&["strategy", "--prove", "--length", "9"], "65,536"),
    ];
    for (args, cause) in cases {
        let line = refusal(args);
        assert!(line.contains(cause) && !line.contains("hunter2"), "{line}");
    }
}

#[test]
fn every_serve_flag_is_also_a_variable() {
    let help = finish(
        binary(&["serve", "--help"])
            .env("BULPGIA_STORE", "redis://:hunter2@localhost")
            .env("COLUMNS", "300"),
        b"",
    );
    let help = String::from_utf8(help.stdout).unwrap();
    let flags: Vec<_> =
        help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next()).collect();
    assert!(flags.len() >= 10 && !help.contains("hunter2"));
    for flag in flags {
        assert!(
            help.contains(&format!("BULPGIA_{}", flag.to_uppercase().replace('-', "_"))),
            "{flag}"
        );
    }
    let server = Server::spawn(
        binary(&[])
            .env("BULPGIA_LISTEN", "127.0.0.1:0")
            .env("BULPGIA_MAX_GAMES", "0")
            .env("PORT", "1"),
    );
    server.post("/games", "").fails(503, "server_full");
}

#[cfg(unix)]
#[test]
fn port_alone_listens_on_all_interfaces_and_ctrl_c_exits_cleanly() {
    let server = Server::spawn(binary(&[]).env("PORT", "0"));
    assert!(server.address.starts_with("0.0.0.0:"));
    signal(&server.child, "INT");
    assert!(server.wait().0.success());
}

#[cfg(unix)]
#[test]
fn health_exits_with_0_only_while_the_server_is_ready() {
    let store = Store::sqlite();
    let server = store.serve(&[]);
    let address = server.address.clone();
    let port = address.rsplit(':').next().unwrap();
    let url = format!("http://{address}/");
    let exit_codes = || {
        [
            &mut binary(&["health", "--url", &url]),
            binary(&["health"]).env("PORT", port),
            binary(&["health"]).env("BULPGIA_LISTEN", &address).env("PORT", "1"),
        ]
        .map(|command| finish(command, b"").status.code().unwrap())
    };
    assert_eq!(exit_codes(), [0; 3]);

    let lock = store.database();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert!(refusal(&["health", "--url", &address]).contains("503"));
    drop(lock);
    server.stop();
    assert_eq!(exit_codes(), [1; 3]);
}

#[test]
fn strategy_prints_totals_and_a_histogram() {
    let report = output(&["strategy", "--strategy", "minimax"]);
    assert!(
        report.starts_with("secrets  1296\ntotal    5801\nmean     4.4761\nworst    5\n"),
        "{report}"
    );
    assert!(report.contains("      5      694  ████"));
    assert!(
        output(&["strategy", "--length", "10", "--colors", "16", "--sample", "3"])
            .starts_with("secrets  3 (a sample of")
    );
    assert!(output(&["strategy", "--prove", "--preset", "easy"]).contains("total    1446"));
}

#[test]
fn the_classic_books_are_what_their_command_writes() {
    for (feedback, kept) in [
        ([].as_slice(), include_str!("../../core/src/solver/books/classic.txt")),
        (&["--feedback", "marks"], include_str!("../../core/src/solver/books/classic-marks.txt")),
    ] {
        let book = tempfile::NamedTempFile::new().unwrap();
        output(&[&["strategy", "--write-book", book.path().to_str().unwrap()], feedback].concat());
        assert_eq!(std::fs::read_to_string(book).unwrap(), kept);
    }
}

#[test]
fn a_port_alone_is_loopback_and_a_file_alone_is_sqlite() {
    let folder = tempfile::TempDir::new().unwrap();
    for (listen, host, name) in [("0", "127.0.0.1:", "a.db"), (":0", "0.0.0.0:", "b.SQLite3")] {
        let server =
            Server::spawn(binary(&["--listen", listen, "--store", name]).current_dir(&folder));
        assert!(server.address.starts_with(host) && folder.path().join(name).exists());
    }
    for store in ["games.txt", "postgres://me:hunter2@localhost/games.db"] {
        assert!(refusal(&["--listen", "0", "--store", store]).contains("FILE.db"));
    }
    for store in ["sqlite://a.db?mode=rwc", "sqlite:file:a.db", "file:a.db", "jdbc:sqlite:a.db"] {
        let output =
            finish(binary(&["backup", "--store", store, "copy"]).current_dir(&folder), b"");
        assert!(String::from_utf8(output.stderr).unwrap().contains("path alone"), "{store}");
    }
    let saved_on_windows = ["backup", "--store", "sqlite:a.db\r", "copy"];
    assert!(finish(binary(&saved_on_windows).current_dir(&folder), b"").status.success());
}
