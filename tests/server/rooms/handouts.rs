use super::*;

#[test]
fn names_stay_text_in_json_events_and_the_csv() {
    let server = App::new();
    let room = open(&server, json!({"secret": SECRET}));
    let names = [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", " '@SUM(A1)"),
        ("a;-2", "\"a;'-2\""),
        ("דנה \"the, best\"", "\"דנה \"\"the, best\"\"\""),
        ("x\n\ndata: <b>", "\"x\n\ndata: <b>\""),
    ];
    let games = names.map(|(name, _)| join(&room, name));
    let players = names.map(|(name, _)| json!({"name": name}));
    room.get().has(json!({"players": players}));
    assert_has(&room.events().event(), &json!({"players": players}));

    Store::Memory.advance(Duration::from_millis(12_345));
    games[0].guess(SECRET).expect(200);
    let head = "\u{feff}rank,player,name,status,turns,hints_used,seconds_taken,round,points,total_points,total_rank\r\n1,0,'=1+1,won,1,0,12.3,1,12,12,1\r\n";
    let rows = names
        .iter()
        .enumerate()
        .skip(1)
        .map(|(player, (_, cell))| format!(",{player},{cell},playing,0,0,,1,0,0,2\r\n"));
    let csv = get(&room.watched(), "results.csv");
    assert_eq!(csv.header("content-type"), "text/csv; charset=utf-8");
    assert_eq!(csv.text, head.to_owned() + &rows.collect::<String>());
}

#[test]
fn a_name_that_shows_nothing_is_no_name() {
    let server = App::new();
    for name in ["", "  ", "\u{200b}", "\u{3164}", "\u{2800}\t\u{a0}"] {
        let room = open(&server, json!({"title": name, "name": name}));
        join(&room, name);
        room.get().has(json!({"title": null, "host_name": null, "players": [{"name": null}]}));
        server.duel(json!({"name": name})).get().has(json!({"players": [{"name": null}]}));
    }
}

/// Paints the squares of the drawing, and reads the picture as a camera would.
fn scanned(svg: &str) -> String {
    let numbers = |text: &str| -> Vec<usize> {
        text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect()
    };
    let side = numbers(svg.split("viewBox=").nth(1).unwrap())[2];
    let mut is_dark = vec![false; side * side];
    for square in svg.rsplit(" d=").next().unwrap().split('M').skip(1) {
        let [left, top, width, height, ..] = numbers(square)[..] else { panic!("{square}") };
        (top..top + height).for_each(|row| is_dark[row * side + left..][..width].fill(true));
    }
    let mut picture =
        rqrr::PreparedImage::prepare_from_bitmap(side, side, |x, y| is_dark[y * side + x]);
    picture.detect_grids()[0].decode().unwrap().1
}

#[test]
fn the_qr_code_is_the_pages_link_to_the_room() {
    let (plain, public) =
        (App::new(), App::open(builder().public_url("https://example.org/games")));
    for (server, page) in [
        (&plain, format!("http://{}/", plain.address)),
        (&public, "https://example.org/games/".into()),
    ] {
        let room = open(server, json!({}));
        let drawing = get(&room.watched(), "qr.svg");
        assert_eq!(drawing.header("content-type"), "image/svg+xml");
        assert_eq!(scanned(&drawing.text), format!("{page}#/room/{}", room.id));
        assert_eq!(get(&room, "qr.svg").text, drawing.text, "a token alone must not show in it");
        let seat =
            server.with_token("a+token/of-a-pupil").get(&format!("{}/qr.svg?as=seat", room.path));
        let link = format!("{page}#/room/{}/seat/a%2Btoken%2Fof%2Da%2Dpupil", room.id);
        assert_eq!(scanned(&seat.text), link);
    }
    let path = format!("{}/qr.svg", open(&plain, json!({})).path);
    for host in ["me@example.org", &"x".repeat(300)] {
        plain.with("host", host).get(&path).fails(422, "invalid_request");
    }
}
