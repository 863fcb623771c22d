use serde_json::json;

use crate::client::Running;

#[test]
fn rolls_and_odds_need_no_token_and_allow_other_sites() {
    let server = Running::new();
    let anyone = server.caller("");
    let roll = json!({"move": "foresight", "inputs": {"score": 17, "ef": 4}, "dice": [23], "stake": "time"});
    let reply = anyone.post("/api/v1/roll", roll);
    assert_eq!(reply.headers["access-control-allow-origin"], "*");
    assert_eq!(
        reply.ok()["results"],
        json!({"sc": 68, "grade": "QR3", "success": true, "time": 1})
    );

    let odds = anyone
        .post("/api/v1/odds", json!({"move": "foresight", "inputs": {"sc": 68}, "exact": true}));
    assert_eq!(odds.ok()["results"]["grade"]["rows"][0]["exact"], "3/50");

    let preflight = anyone.send("OPTIONS", "/api/v1/roll", "");
    assert_eq!(preflight.status, 204);
    assert_eq!(preflight.headers["access-control-allow-headers"], "content-type");
    assert!(anyone.get("/api/v1/rulebooks").body.contains(r#""name":"icore""#));
    assert_eq!(anyone.get("/healthz").status, 200);
}

#[test]
fn a_roll_is_replayed_by_its_seed_however_long_it_takes() {
    let server = Running::new();
    for dice in ["3d6", "9000d6kh4000"] {
        let first = server.caller("").post("/api/v1/roll", json!({"move": dice})).ok();
        let again = json!({"move": dice, "seed": first["seed"]});
        assert_eq!(server.caller("").post("/api/v1/roll", again).ok(), first);
    }
}

#[test]
fn each_kind_of_error_has_its_status() {
    let server = Running::new();
    let anyone = server.caller("");
    let roll = |body| anyone.post("/api/v1/roll", body);
    roll(json!({"move": "foresight", "inputs": {"scor": 1}})).fails(400, "input");
    roll(json!({"move": "2d6", "dice": [1]})).fails(400, "dice");
    roll(json!({"source": "move {"})).fails(400, "rules");
    let twice = json!({"move": "foresight", "inputs": {"sc": 9}, "stake": "time", "paid": "time"});
    roll(twice).fails(409, "refused");
    roll(json!({"move": "2147483647d6"})).fails(422, "limit");
    roll(json!({"source": "#".repeat(2 << 20)})).fails(413, "limit");
    for unreadable in ["{", "[1]", "null", r#"{"mov": "d6"}"#] {
        anyone.send("POST", "/api/v1/roll", unreadable).fails(400, "input");
    }
    anyone.post("/api/v1/juggle", json!({})).fails(404, "input");
    anyone.get("/api/v1/roll").fails(405, "input");
}

#[test]
fn no_request_reads_a_path() {
    let server = Running::new();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.rules");
    std::fs::write(&path, "move check { { unmistakable: d6 } }").unwrap();
    let using = format!("use {path:?}\nmove check {{ d6 }}");
    let replies = [
        server.caller("").post("/api/v1/roll", json!({"move": path})),
        server.caller("").post("/api/v1/show", json!({"move": path})),
        server.caller("").post("/api/v1/roll", json!({"source": using})),
        server
            .caller(crate::client::OWNER)
            .post("/api/v1/games", json!({"name": "x", "rulebook": path})),
    ];
    for reply in replies {
        assert_eq!(reply.status, 400, "{}", reply.body);
        assert!(!reply.body.contains("unmistakable"));
    }
}

#[test]
fn rolls_are_answered_while_heavy_odds_run_out_their_budget() {
    let server = Running::new();
    let (gm, _) = server.game("foresight");
    let anyone = server.caller("");
    std::thread::scope(|scope| {
        let heavy = json!({"move": "foresight.retry", "inputs": {"sc": 1}, "times": 1_000_000_000});
        let heavy = scope.spawn(|| anyone.post("/api/v1/roll", heavy));
        for _ in 0..5 {
            gm.roll(json!({"inputs": {"sc": 50}}));
            anyone.post("/api/v1/roll", json!({"move": "3d6"})).ok();
            anyone.post("/api/v1/odds", json!({"move": "3d6"})).ok();
        }
        assert!(!heavy.is_finished());
        assert!(heavy.join().unwrap().fails(422, "limit").contains("5s"));
    });
}

#[test]
fn the_openapi_document_is_whole() {
    let server = Running::new();
    let reply = server.caller("").get("/api/v1/openapi.json");
    let (written, api) = (reply.body.clone(), reply.ok());
    for path in ["/api/v1/roll", "/api/v1/{verb}", "/api/v1/games/{id}/rolls", "/healthz"] {
        assert!(api["paths"][path].is_object(), "{path}");
    }
    for reference in written.split("\"#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(api["components"]["schemas"][name].is_object(), "{name}");
    }
}
