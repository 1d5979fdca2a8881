use super::*;

on_stores!(
    a_pin_leads_to_the_latest_round_for_a_day,
    a_pin_goes_with_its_latest_round,
    under_a_short_ttl_a_pin_lasts_as_long_as_its_room,
    of_racing_keys_only_the_winner_holds_a_pin,
);

fn with_pin(server: &Client) -> (Resource, String) {
    let room = open(server, json!({"pin": true}));
    let pin = room.watched().get().expect(200)["pin"].as_str().unwrap().to_owned();
    assert!(pin.len() == 8 && pin.parse::<u32>().is_ok(), "{pin}");
    (room, pin)
}

fn next(room: &Resource) -> Resource {
    room.post("close", "").expect(200);
    hosted(&room.client, room.post("next", ""))
}

fn find(server: &Client, pin: &str) -> Reply {
    server.get(&format!("/pins/{pin}"))
}

fn a_pin_leads_to_the_latest_round_for_a_day(store: &Store) {
    let servers = store.two_apps();
    let (server, other) = (&servers[0], &servers[servers.len() - 1]);
    open(server, json!({})).get().has(json!({"pin": null}));
    let (first, pin) = with_pin(server);
    for gap in ["", "%20", "-", "%E2%80%93", "%C2%A0"] {
        find(other, &[&pin[..4], &pin[4..]].join(gap)).has(json!({"room_id": first.id}));
    }
    let arabic_indic: String = pin.chars().map(|digit| format!("%D9%A{digit}")).collect();
    find(other, &arabic_indic).has(json!({"room_id": first.id}));
    for typed in [&pin[..7], "%ff", "+1234567", &format!("0{pin}")] {
        find(other, typed).fails(404, "room_not_found");
    }
    store.advance(23 * HOUR);
    first.post("close", "").expect(200);
    let rounds =
        at_once(6, |at| first.via(&servers[at % servers.len()]).post("next", "").expect(201));
    assert!(rounds.iter().all(|round| round["room"]["pin"] == pin));
    let second = first.client.resource("rooms", &rounds[0]["room"]["id"]);
    store.advance(23 * HOUR);
    find(other, &pin).has(json!({"room_id": second.id}));
    store.advance(HOUR);
    find(other, &pin).fails(404, "room_not_found");
    second.get().has(json!({"pin": null}));

    // The test's clock is not the one by which Redis drops a key, so this may be a renewal.
    let third = next(&second);
    find(other, &pin).has(json!({"room_id": third.id}));
}

fn a_pin_goes_with_its_latest_round(store: &Store) {
    let server = store.app();
    let (first, pin) = with_pin(&server);
    let second = next(&first);
    delete(&first, "").expect(204);
    find(&server, &pin).has(json!({"room_id": second.id}));
    delete(&second, "").expect(204);
    find(&server, &pin).fails(404, "room_not_found");
    store.advance(2 * SECOND);
    assert_eq!(server.metric("games_held"), 0.0);
}

fn under_a_short_ttl_a_pin_lasts_as_long_as_its_room(store: &Store) {
    let server = store.app_with(builder().ttl(HOUR));
    let [(room, pin), _idle] = [(); 2].map(|()| with_pin(&server));
    for name in ["a", "b", "c"] {
        store.advance(HOUR * 3 / 4);
        join(&room, name);
    }
    find(&server, &pin).expect(200);
    store.advance(HOUR);
    eventually("the store is empty", || server.metric("games_held") == 0.0);
}

fn of_racing_keys_only_the_winner_holds_a_pin(store: &Store) {
    let servers = store.two_apps();
    for round in 0..20 {
        let request = json!({"key": format!("the-key-of-round-{round}"), "pin": true});
        at_once(servers.len(), |at| assert!(servers[at].post("/rooms", &request).status < 300));
    }
    eventually("each has a room, a key and a PIN", || servers[0].metric("games_held") == 60.0);
}

#[test]
fn sixty_misses_shut_a_client_out_of_all_but_the_pins_it_has_found() {
    let key = "the-key-of-the-operator";
    let server = App::open(builder().trusted_proxies(1).api_key(key));
    let [school, elsewhere] = ["10.0.0.1", "10.0.0.2"].map(|at| server.with("x-forwarded-for", at));
    let [(_, found), (_, other)] = [(); 2].map(|()| with_pin(&server));
    find(&school, &found).expect(200);
    for no_pin in ["x1", "123", "01234567"] {
        (0..30).for_each(|_| drop(find(&school, no_pin).expect(404)));
    }
    let statuses = at_once(100, |at| find(&school, &format!("1{at:07}")).status);
    assert_eq!(statuses.iter().filter(|&&status| status == 404).count(), 60);

    assert_eq!(find(&school, &other).header("retry-after"), "61");
    find(&school, &other).fails(429, "rate_limited");
    find(&school, &found).expect(200);
    find(&elsewhere, &other).expect(200);
    find(&school.with("x-api-key", key), &other).expect(200);
    Store::Memory.advance(60 * SECOND);
    find(&school, &other).expect(200);
}

#[test]
fn join_leads_to_the_pages_screen_for_a_pin() {
    let server = App::new();
    for (typed, page) in [("/join", "./"), ("/JOIN", "./"), ("/Join/", "../"), ("/join.", "./")] {
        let reply = server.get(typed);
        assert_eq!((reply.status, reply.header("location")), (303, &*format!("{page}#/join")));
    }
    server.get("/joins").fails(404, "route_not_found");
}
