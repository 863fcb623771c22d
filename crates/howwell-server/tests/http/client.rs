//! A server of one's own, and a client for it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::thread::JoinHandle;
use std::time::Duration;

use howwell_server::{Options, Server};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::oneshot;
use ureq::http::{HeaderMap, Request};

pub const OWNER: &str = "the-owners-key";

thread_local! {
    static AGENT: ureq::Agent = {
        let config = ureq::config::Config::builder().http_status_as_error(false).proxy(None);
        config.timeout_global(Some(Duration::from_secs(120))).build().new_agent()
    };
}

pub struct Running {
    pub origin: String,
    stop: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
    _folder: Option<TempDir>,
}

impl Running {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut running = Self::at(&folder.path().join("games.db"));
        running._folder = Some(folder);
        running
    }

    pub fn at(database: &Path) -> Self {
        let options = Options { owner_key: Some(OWNER.into()), ..Options::new(database) };
        let server = Server::bind(&options).unwrap();
        let (origin, (stop, stopped)) = (server.origin().into(), oneshot::channel());
        let serve = move || server.run_until(async { stopped.await.unwrap() }).unwrap();
        Self { origin, stop: Some((stop, std::thread::spawn(serve))), _folder: None }
    }

    /// Calls from the root with a token, which may be empty.
    pub fn caller(&self, token: &str) -> Caller {
        Caller { base: self.origin.clone(), token: token.into() }
    }

    /// The GM of a new game, and a guest.
    pub fn game(&self, rulebook: &str) -> (Caller, Caller) {
        self.game_from(json!({"name": "Thursday", "rulebook": rulebook}))
    }

    pub fn game_from(&self, body: Value) -> (Caller, Caller) {
        let game = self.caller(OWNER).post("/api/v1/games", body).ok();
        let seat = |token: &str| self.seat(text(&game["id"]), text(&game[token]));
        (seat("gm_token"), seat("player_token"))
    }

    pub fn seat(&self, id: &str, token: &str) -> Caller {
        Caller { base: format!("{}/api/v1/games/{id}", self.origin), token: token.into() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let (stop, thread) = self.stop.take().unwrap();
        stop.send(()).unwrap();
        thread.join().unwrap();
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}

#[derive(Clone)]
pub struct Caller {
    pub base: String,
    pub token: String,
}

impl Caller {
    pub fn id(&self) -> &str {
        self.base.rsplit('/').next().unwrap()
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { base: self.base.clone(), token: token.into() }
    }

    /// The same seat, calling for the parts of the game's page.
    pub fn page(&self) -> Self {
        Self { base: self.base.replace("/api/v1/", "/ui/"), token: self.token.clone() }
    }

    fn open(
        &self,
        request: ureq::http::request::Builder,
        body: &str,
    ) -> ureq::http::Response<ureq::Body> {
        let request = match self.token.as_str() {
            "" => request,
            token => request.header("authorization", format!("Bearer {token}")),
        };
        AGENT.with(|agent| agent.run(request.body(body).unwrap())).unwrap()
    }

    pub fn send(&self, method: &str, path: &str, body: &str) -> Reply {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.base));
        let (head, mut body) = self.open(request, body).into_parts();
        let body = body.read_to_string().unwrap();
        Reply { status: head.status.as_u16(), headers: head.headers, body }
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, &body.to_string())
    }

    pub fn patch(&self, path: &str, body: Value) -> Reply {
        self.send("PATCH", path, &body.to_string())
    }

    pub fn roll(&self, order: Value) -> Value {
        self.post("/rolls", order).ok()
    }

    pub fn rolls(&self) -> Vec<Value> {
        self.get("/rolls").ok()["rolls"].as_array().unwrap().clone()
    }

    /// The task that was last worked on.
    pub fn task(&self) -> Value {
        self.get("").ok()["tasks"][0].clone()
    }

    pub fn claim(&self, name: &str) -> Self {
        self.with_token(text(&self.post("/characters", json!({"name": name})).ok()["token"]))
    }

    pub fn watch(&self, last_event: i64) -> Events {
        let request =
            Request::get(format!("{}/events", self.base)).header("last-event-id", last_event);
        let response = self.open(request, "");
        assert_eq!(response.status(), 200);
        Events(BufReader::new(response.into_body().into_reader()))
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

impl Reply {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{}: {}", self.status, self.body);
        serde_json::from_str(&self.body).unwrap_or(self.body.into())
    }

    /// Checks the status and kind of an error, and gives its message.
    #[track_caller]
    pub fn fails(self, status: u16, kind: &str) -> String {
        assert_eq!(self.status, status, "{}", self.body);
        let body: Value = serde_json::from_str(&self.body).unwrap();
        assert_eq!(body["error"]["kind"], kind, "{body}");
        text(&body["error"]["message"]).into()
    }
}

pub struct Events(BufReader<ureq::BodyReader<'static>>);

impl Iterator for Events {
    /// One event as it was sent, leaving out the comments that keep a connection alive.
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let mut event = String::new();
        while !event.ends_with("\n\n") {
            if self.0.read_line(&mut event).unwrap() == 0 {
                return None;
            }
        }
        if event.starts_with(':') { self.next() } else { Some(event) }
    }
}

impl Events {
    /// The data of the next event with this name.
    pub fn data(&mut self, name: &str) -> Value {
        let event = self.find(|event| event.starts_with(&format!("event: {name}\n"))).unwrap();
        serde_json::from_str(event.split_once("data: ").unwrap().1).unwrap()
    }
}
