use std::path::Path;

use howwell_server::{Options, Server};
use rusqlite::Connection;
use serde_json::json;

use crate::client::Running;

fn refusal(database: &Path) -> String {
    let before = std::fs::read(database).unwrap();
    let error = Server::bind(&Options::new(database)).err().unwrap();
    assert!(std::fs::read(database).unwrap() == before, "the file was changed");
    error.message
}

#[test]
fn a_newer_or_foreign_file_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let [newer, foreign, text] = ["newer", "foreign", "text"].map(|name| folder.path().join(name));
    Running::at(&newer).game("icore");
    Connection::open(&newer).unwrap().pragma_update(None, "user_version", 999).unwrap();
    assert!(refusal(&newer).contains("a newer howwell"));

    Connection::open(&foreign).unwrap().execute("CREATE TABLE recipes (name)", []).unwrap();
    assert!(refusal(&foreign).contains("another program"));
    std::fs::write(&text, "Dear diary. ".repeat(20)).unwrap();
    assert!(refusal(&text).contains("not a database"));
}

#[test]
fn the_owners_key_is_made_once_and_one_server_has_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options::new(folder.path().join("games.db"));
    let key = |server: &Server| server.owner_link().split_once('#').unwrap().1.to_owned();
    let first = Server::bind(&options).unwrap();
    assert!(first.origin().starts_with("http://127.0.0.1:"));
    assert!(Server::bind(&options).err().unwrap().message.contains("is using it"));
    let made = key(&first);
    drop(first);
    assert_eq!(key(&Server::bind(&options).unwrap()), made);
}

/// `format-1.sql` is a game as the first format stored it. Every later release must play on from it.
#[test]
fn a_file_of_format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("games.db");
    Connection::open(&database).unwrap().execute_batch(include_str!("format-1.sql")).unwrap();
    let server = Running::at(&database);
    let (gm, aria) = (server.seat("old", "gm"), server.seat("old", "aria"));
    assert_eq!((gm.rolls().len(), aria.rolls().len()), (4, 3));
    assert!(gm.page().get("").body.contains("Botch"));
    assert!(aria.page().get("").body.contains("Climb"));
    assert_eq!(aria.task()["elapsed"], "40 min");
    assert_eq!(aria.roll(json!({"again": 2}))["results"], json!({"time": 2}));
    gm.post("/rolls/2/reveal", json!({})).ok();
    assert_eq!(aria.task()["state"], "closed");
}
