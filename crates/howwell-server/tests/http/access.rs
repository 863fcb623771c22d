use serde_json::{Value, json};

use crate::client::{OWNER, Running, text};

fn check(who: &str) -> Value {
    json!({"who": who, "inputs": {"score": 12}})
}

#[test]
fn each_call_needs_the_right_token() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let (other_gm, _) = server.game("foresight");
    let game = json!({"name": "x", "rulebook": "icore"});
    server.caller("").post("/api/v1/games", game.clone()).fails(401, "refused");
    server.caller(&gm.token).post("/api/v1/games", game).fails(403, "refused");
    gm.with_token("").get("/rolls").fails(401, "refused");
    gm.with_token(&other_gm.token).get("/rolls").fails(403, "refused");
    gm.send("DELETE", "", "").fails(403, "refused");

    gm.roll(json!({"inputs": {"sc": 50}, "stake": "time", "hidden": true}));
    let for_the_gm = [
        guest.post("/rolls/1/reveal", json!({})),
        guest.post("/rolls/1/call", json!({"take": true})),
        guest.post("/rolls/1/correct", json!({})),
        guest.post("/tasks", json!({"name": "x"})),
        guest.post("/tasks/open", json!({"name": "x"})),
        guest.post("/characters/release", json!({"name": "x"})),
        guest.patch("/characters", json!({"name": "x", "standing": 9})),
        guest.patch("", json!({})),
        guest.post("/rolls", json!({"inputs": {"sc": 50}, "private": true})),
        guest.post("/rolls", json!({"inputs": {"sc": 50}, "call": true})),
    ];
    for reply in for_the_gm {
        reply.fails(403, "refused");
    }
    assert!(!guest.page().get("").body.contains(&gm.token));
}

#[test]
fn other_sites_get_nothing_from_a_game() {
    let server = Running::new();
    let (gm, _) = server.game("foresight");
    let page = server.caller("").get(&format!("/games/{}", gm.id()));
    assert!(
        page.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'none'")
    );
    assert_eq!(page.headers["referrer-policy"], "no-referrer");
    let listing = server.caller(OWNER).get("/api/v1/games");
    for reply in [page, listing, gm.get("/rolls"), gm.send("OPTIONS", "/rolls", "")] {
        assert!(!reply.headers.contains_key("access-control-allow-origin"));
        assert!(!reply.headers.contains_key("set-cookie"));
    }
}

#[test]
fn a_claimed_character_is_rolled_only_by_their_player_and_the_gm() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    guest.roll(check("Aria"));
    let (aria, bram) = (guest.claim("Aria"), guest.claim("Bram"));
    for spelling in ["Aria", " aria ", "ＡＲＩＡ", "Ar\u{200b}ia"] {
        guest.post("/rolls", check(spelling)).fails(403, "refused");
        bram.post("/rolls", check(spelling)).fails(403, "refused");
        guest.post("/characters", json!({"name": spelling})).fails(409, "refused");
    }
    bram.post("/rolls", json!({"again": 1})).fails(403, "refused");
    assert_eq!(aria.roll(json!({"inputs": {"score": 12}}))["who"], "Aria");
    assert_eq!(gm.roll(check("aria"))["who"], "Aria");

    gm.post("/characters/release", json!({"name": "Aria"})).ok();
    aria.get("/rolls").fails(403, "refused");
    guest.claim("Aria").roll(check("Aria"));
}

#[test]
fn a_standing_modifier_joins_the_rollers_own_check() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let aria = guest.claim("Aria");
    aria.patch("/characters", json!({"name": "Aria", "standing": -2})).ok();
    let sc = |inputs| aria.roll(json!({"inputs": inputs}))["results"]["sc"].clone();
    assert_eq!(sc(json!({"score": 10})), 30);
    assert_eq!(sc(json!({"score": 10, "Mod": "easy"})), 40);
    assert_eq!(sc(json!({"sc": 50})), 50);
    assert_eq!(sc(json!({"score": 10, "sc": null, "grade": null})), 30);
    assert_eq!(aria.roll(json!({"again": 1}))["results"]["sc"], 30);

    // At score 10 and ease factor 3, a 31 fails; without the wounds it would be a QR4.
    let blow = gm.roll(json!({"inputs": {"sc": 100}, "dice": [60]}));
    let from = json!({"entry": blow["id"], "input": "grade"});
    let parry =
        json!({"move": "block", "from": from, "inputs": {"vs": {"score": 10}}, "dice": [31]});
    assert_eq!(aria.roll(parry)["results"]["through"], "QR4");
    assert_eq!(guest.get("").ok()["characters"][0]["sheet"], Value::Null);
}

#[test]
fn real_dice_are_marked_and_can_be_turned_off_for_players() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let typed = json!({"inputs": {"sc": 68}, "dice": [17]});
    assert_eq!(guest.roll(typed.clone())["real_dice"], true);
    assert_eq!(guest.roll(check("Aria"))["real_dice"], false);
    let blind = json!({"inputs": {"sc": 68}, "dice": [17], "stake": "time", "hidden": true});
    guest.post("/rolls", blind).fails(403, "refused");

    gm.patch("", json!({"real_dice": false})).ok();
    guest.post("/rolls", typed.clone()).fails(403, "refused");
    guest.post("/rolls", json!({"inputs": {"GRADE": "QR1"}})).fails(403, "refused");
    guest.roll(
        json!({"move": "damage", "from": {"entry": 1, "input": "grade"}, "inputs": {"dc": 8}}),
    );
    gm.roll(typed);
}

#[test]
fn a_game_takes_and_gives_no_seed_and_no_other_rules() {
    let server = Running::new();
    let (gm, _) = server.game("foresight");
    gm.post("/rolls", json!({"inputs": {"sc": 68}, "seed": 1})).fails(400, "input");
    gm.post("/rolls", json!({"source": "move check { 1 }"})).fails(400, "input");
    gm.post("/rolls", json!({"move": "icore", "inputs": {"level": 1}})).fails(400, "input");
    gm.post("/rolls", json!({"inputs": {"sc": 68}, "hiden": true})).fails(400, "input");
    assert_eq!(gm.roll(json!({"move": "foresight.random"}))["move"], "foresight.random");
    assert_eq!(gm.roll(json!({"move": "2d6+1", "dice": [3, 4]}))["results"]["total"], 8);
    assert_eq!(gm.roll(json!({"move": "highest(2d6)", "dice": [3, 4]}))["results"]["total"], 4);
    assert!(!gm.get("/export").body.contains("\"seed\""));
}

#[test]
fn a_replaced_link_and_a_deleted_game_end_their_streams() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let aria = guest.claim("Aria");
    let (mut leaked, mut own) = (guest.watch(0), aria.watch(0));
    leaked.data("table");

    let game = gm.patch("", json!({"replace_link": "players"})).ok();
    gm.roll(check("Guard"));
    assert_eq!(leaked.next(), None);
    guest.get("/rolls").fails(403, "refused");
    assert_eq!(guest.with_token(text(&game["player_token"])).rolls().len(), 1);
    assert_eq!(own.data("entry")["who"], "Guard");

    let game = gm.patch("", json!({"replace_link": "gm"})).ok();
    gm.get("/rolls").fails(403, "refused");
    assert_eq!(gm.with_token(text(&game["gm_token"])).rolls().len(), 1);

    gm.with_token(OWNER).send("DELETE", "", "").ok();
    assert_eq!(own.next(), None);
    aria.get("/rolls").fails(404, "input");
}

#[test]
fn a_flood_is_refused_for_its_own_link_alone() {
    let server = Running::new();
    let (gm, guest) = server.game("foresight");
    let nameless = json!({"again": 99});
    let taken =
        (0..20_000).take_while(|_| guest.post("/rolls", nameless.clone()).status == 400).count();
    assert!((1_000..20_000).contains(&taken), "{taken}");
    gm.roll(check("Guard"));
}
