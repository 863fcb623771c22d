//! `howwell serve` as a process: what it prints, and what survives its death.
#![cfg(unix)]

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc;

use serde_json::{Value, json};

use crate::howwell;

struct Serving {
    child: Child,
    origin: String,
    key: String,
}

fn serve(database: &Path) -> Command {
    let mut command = howwell("serve --port 0 --db");
    command.arg(database).env_remove("HOWWELL_OWNER_KEY");
    command
}

impl Serving {
    fn start(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let link = line.split_whitespace().last().unwrap_or_default();
        let (origin, key) = link.split_once("/#").unwrap_or_default();
        Self { origin: origin.into(), key: key.into(), child }
    }

    /// Posts a body or, without one, gets. None if the server is gone.
    fn call(&self, token: &str, path: &str, body: Option<Value>) -> Option<(u16, Value)> {
        let config = ureq::config::Config::builder().http_status_as_error(false).proxy(None);
        let request = ureq::http::Request::builder()
            .method(if body.is_some() { "POST" } else { "GET" })
            .uri(format!("{}/api/v1{path}", self.origin))
            .header("authorization", format!("Bearer {token}"))
            .body(body.map(|body| body.to_string()).unwrap_or_default());
        let mut response = config.build().new_agent().run(request.unwrap()).ok()?;
        let answer = response.body_mut().read_to_string().ok()?;
        Some((response.status().as_u16(), serde_json::from_str(&answer).unwrap()))
    }

    fn game(&self, key: &str) -> Game {
        let game = json!({"name": "Thursday", "rulebook": "foresight"});
        let (_, game) = self.call(key, "/games", Some(game)).unwrap();
        let text = |field: &str| game[field].as_str().unwrap().to_owned();
        Game { path: format!("/games/{}", text("id")), token: text("gm_token") }
    }

    fn roll(&self, game: &Game, request_id: &str) -> Option<(u16, Value)> {
        let order = json!({"inputs": {"sc": 100}, "task": "dig", "stake": "time", "request_id": request_id});
        self.call(&game.token, &format!("{}/rolls", game.path), Some(order))
    }

    /// The whole log, which its task must agree with.
    fn log(&self, game: &Game) -> Vec<Value> {
        let get =
            |path: &str| self.call(&game.token, &format!("{}{path}", game.path), None).unwrap().1;
        let log = get("/export")["rolls"].as_array().unwrap().clone();
        assert_eq!(get("")["tasks"][0]["attempts"], log.len());
        log
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

struct Game {
    path: String,
    token: String,
}

fn signal(name: &str, server: &Serving) {
    let send = format!("kill -{name} {}", server.child.id());
    assert!(Command::new("sh").args(["-c", &send]).status().unwrap().success());
}

#[test]
fn every_acknowledged_roll_survives_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("games.db");
    let mut server = Serving::start(&mut serve(&database));
    assert!(server.origin.starts_with("http://127.0.0.1:"), "{}", server.origin);
    let (key, game) = (server.key.clone(), server.game(&server.key));
    let mut acknowledged = Vec::new();
    for round in 0..6 {
        let (tell, told) = mpsc::channel();
        std::thread::scope(|scope| {
            for roller in 0..4 {
                let (tell, server, game) = (tell.clone(), &server, &game);
                let roll = move |id: String| Some((server.roll(game, &id)?, id));
                let rolls = (0..).map(move |at| format!("{round}.{roller}.{at}")).map_while(roll);
                scope.spawn(move || rolls.for_each(|rolled| tell.send(rolled).unwrap()));
            }
            acknowledged.extend(told.iter().take(1 + 7 * round));
            signal("KILL", &server);
        });
        acknowledged.extend(told.try_iter());
        drop(server);
        server = Serving::start(&mut serve(&database));
        let log = server.log(&game);
        for ((status, entry), _) in &acknowledged {
            assert!(*status == 200 && log.contains(entry), "{status} {entry}");
        }
    }
    let (first, request_id) = &acknowledged[0];
    assert_eq!(server.roll(&game, request_id).as_ref(), Some(first));
    assert_eq!(server.key, key);
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_full_disk_gives_an_error_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("games.db");
    let mut cramped = Command::new("sh");
    cramped.args(["-c", r#"trap '' XFSZ; ulimit -f 2000; exec "$0" serve --port 0 --db "$1""#]);
    cramped.arg(env!("CARGO_BIN_EXE_howwell")).arg(&database).env_remove("HOWWELL_OWNER_KEY");
    let piped = std::process::Stdio::piped;
    let server = Serving::start(cramped.stdout(piped()).stderr(piped()));
    let game = server.game(&server.key);
    let replies = (0..100).map(|at| server.roll(&game, &at.to_string()).unwrap());
    let (saved, refused): (Vec<_>, Vec<_>) = replies.partition(|(status, _)| *status == 200);
    assert!(!refused.is_empty() && refused.iter().all(|(status, _)| *status == 507));
    let saved: Vec<_> = saved.into_iter().map(|(_, entry)| entry).collect();
    assert_eq!(server.log(&game), saved);

    drop(server);
    let server = Serving::start(&mut serve(&database));
    assert_eq!(server.log(&game), saved);
    assert_eq!(server.roll(&game, "more").unwrap().0, 200);
}

#[test]
fn a_stopped_server_leaves_one_whole_file_and_no_token_in_its_log() {
    let folder = tempfile::tempdir().unwrap();
    let (database, copy) = (folder.path().join("games.db"), folder.path().join("copy.db"));
    let mut server = Serving::start(serve(&database).env("HOWWELL_OWNER_KEY", "sesame"));
    assert_eq!(server.key, "sesame");
    let game = server.game("sesame");
    let (_, entry) = server.roll(&game, "only").unwrap();
    signal("TERM", &server);
    assert!(server.child.wait().unwrap().success());
    let mut log = String::new();
    server.child.stdout.take().unwrap().read_to_string(&mut log).unwrap();
    server.child.stderr.take().unwrap().read_to_string(&mut log).unwrap();
    assert!(!log.contains("sesame") && !log.contains(&game.token), "{log}");

    std::fs::copy(&database, &copy).unwrap();
    assert_eq!(Serving::start(&mut serve(&copy)).log(&game), [entry]);
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mut command = howwell(&format!("serve --port {} --db", taken.local_addr().unwrap().port()));
    let ran = crate::feed(command.arg(folder.path().join("games.db")), b"");
    assert_eq!(ran.status, Some(2));
    assert!(ran.stderr.contains("cannot listen on 127.0.0.1"), "{ran:?}");
}
