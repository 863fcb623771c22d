//! Loads a server of its own, in another process, on 127.0.0.1: `cargo bench -p howwell-server`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use howwell_server::{Options, Server};
use serde_json::{Value, json};

const OWNER: &str = "owner";
const GAMES: usize = 100;
const PLAYERS: usize = 5;
const ROLLS: usize = 20;
const CONNECTIONS: usize = 16;
const ROUNDS: usize = 5;

fn main() -> ExitCode {
    if let [_, flag, database] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--serve"
    {
        serve(Path::new(database));
        return ExitCode::SUCCESS;
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let database = folder.path().join("games.db");
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("--serve").arg(&database).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut server = command.spawn().unwrap();
    let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let met = [stateless(&address), crowd(&address), long_game(&address, &database)];
    server.wait().unwrap();
    if met.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// Serves until the benchmark closes this process's input.
fn serve(database: &Path) {
    let server = Server::bind(&Options { owner_key: Some(OWNER.into()), ..Options::new(database) });
    let server = server.unwrap();
    println!("{}", server.origin().trim_start_matches("http://"));
    let closed = || tokio::task::spawn_blocking(|| std::io::stdin().read_to_end(&mut Vec::new()));
    server.run_until(async { drop(closed().await) }).unwrap();
}

/// One connection, kept open, with as little work on the client's side as HTTP allows.
struct Client(BufReader<TcpStream>);

impl Client {
    fn new(address: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        Self(BufReader::new(stream))
    }

    fn request(line: &str, token: &str, body: &str) -> String {
        let length = body.len();
        let headers =
            format!("host: bench\r\nauthorization: Bearer {token}\r\ncontent-length: {length}");
        format!("{line} HTTP/1.1\r\n{headers}\r\n\r\n{body}")
    }

    /// Gives the body, unless it is a stream.
    fn send(&mut self, request: &str) -> Vec<u8> {
        self.0.get_mut().write_all(request.as_bytes()).unwrap();
        let (mut head, mut body) = (String::new(), Vec::new());
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(self.0.read_line(&mut head).unwrap(), 0);
        }
        assert!(head.starts_with("HTTP/1.1 200"), "{head}");
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        body.resize(length.map_or(0, |length| length.parse().unwrap()), 0);
        self.0.read_exact(&mut body).unwrap();
        body
    }

    fn post(&mut self, path: &str, token: &str, body: Value) -> Value {
        let request = Self::request(&format!("POST /api/v1{path}"), token, &body.to_string());
        serde_json::from_slice(&self.send(&request)).unwrap()
    }

    /// A new game's id and invitation.
    fn game(&mut self) -> (String, String) {
        let game = self.post("/games", OWNER, json!({"name": "Bench", "rulebook": "foresight"}));
        let text = |field: &str| game[field].as_str().unwrap().to_owned();
        (text("id"), text("player_token"))
    }

    fn roll(&mut self, (id, token): &(String, String)) {
        let order = json!({"inputs": {"score": 17, "ef": 4}, "stake": "time"});
        self.post(&format!("/games/{id}/rolls"), token, order);
    }
}

fn quantile<T: PartialOrd + Copy>(mut samples: Vec<T>, share: f64) -> T {
    samples.sort_by(|a, b| a.partial_cmp(b).unwrap());
    samples[(share * samples.len() as f64) as usize]
}

/// Stateless rolls against `/healthz`, in alternating rounds.
fn stateless(address: &str) -> bool {
    let rate = |request: &str| {
        let end = Instant::now() + Duration::from_secs(1);
        let calls = || {
            let mut client = Client::new(address);
            (0..).take_while(|_| Instant::now() < end).map(|_| client.send(request)).count()
        };
        let total: usize = thread::scope(|scope| {
            [(); CONNECTIONS].map(|()| scope.spawn(calls)).map(|it| it.join().unwrap()).iter().sum()
        });
        total as f64
    };
    let roll = r#"{"move":"foresight","inputs":{"score":17,"ef":4},"stake":"time"}"#;
    let (roll, alive) =
        (Client::request("POST /api/v1/roll", "", roll), Client::request("GET /healthz", "", ""));
    let (rolls, alives) = (0..ROUNDS).map(|_| (rate(&roll), rate(&alive))).unzip();
    let (rolls, alives) = (quantile(rolls, 0.5), quantile(alives, 0.5));
    println!(
        "stateless: {rolls} rolls/s, {alives} /healthz/s, ratio {:.2} (target 0.5)",
        rolls / alives
    );
    rolls >= alives / 2.0
}

/// Every game rolls at once, while its players listen to the page's events.
fn crowd(address: &str) -> bool {
    let mut owner = Client::new(address);
    let games: Vec<_> = (0..GAMES).map(|_| owner.game()).collect();
    let ready = &Barrier::new(GAMES * (PLAYERS + 1));
    let listen = |(id, token): &(String, String)| {
        let mut client = Client::new(address);
        client.send(&Client::request(&format!("GET /ui/games/{id}/events"), token, ""));
        ready.wait();
        let lines = client.0.lines().map_while(Result::ok);
        let ids = lines.filter_map(|line| line.strip_prefix("id: ")?.parse::<usize>().ok());
        let in_order = ids.take(ROLLS).zip(1..).filter(|(id, expected)| id == expected);
        in_order.map(|_| Instant::now()).collect::<Vec<_>>()
    };
    let play = |game| {
        let mut client = Client::new(address);
        ready.wait();
        (0..ROLLS).map(|_| (Instant::now(), client.roll(game)).0).collect::<Vec<_>>()
    };
    let start = Instant::now();
    let mut delays = Vec::new();
    thread::scope(|scope| {
        let table = |game| {
            (
                scope.spawn(move || play(game)),
                [(); PLAYERS].map(|()| scope.spawn(move || listen(game))),
            )
        };
        for (roller, players) in games.iter().map(table).collect::<Vec<_>>() {
            let sent = roller.join().unwrap();
            for heard in players.map(|player| player.join().unwrap()) {
                delays.extend(heard.iter().zip(&sent).map(|(heard, sent)| *heard - *sent));
            }
        }
    });
    let (heard, wanted) = (delays.len(), GAMES * PLAYERS * ROLLS);
    println!(
        "crowd: {} players in {GAMES} games heard {heard} of {wanted} events, at {:.0} saved rolls/s; \
         from roll to screen, median {:.0?} and 99th percentile {:.0?}",
        GAMES * PLAYERS,
        (GAMES * ROLLS) as f64 / start.elapsed().as_secs_f64(),
        quantile(delays.clone(), 0.5),
        quantile(delays, 0.99),
    );
    heard == wanted
}

/// Opens the page of a short game and of a long one, whose log repeats its first 100 entries.
fn long_game(address: &str, database: &Path) -> bool {
    const LONG: i64 = 100_000;
    let mut client = Client::new(address);
    let games = [client.game(), client.game()];
    games.iter().for_each(|game| (0..100).for_each(|_| client.roll(game)));
    let lengthen = "WITH RECURSIVE copy(shift) AS (SELECT 100 UNION SELECT shift + 100 FROM copy WHERE shift + 100 < ?2)
        INSERT INTO log SELECT game, side, place + shift, id + shift, task, amends, json_set(entry, '$.id', id + shift)
        FROM copy, log WHERE game = ?1";
    let added =
        rusqlite::Connection::open(database).unwrap().execute(lengthen, (&games[1].0, LONG));
    assert_eq!(added.unwrap() as i64, 2 * (LONG - 100));
    let mut open = |(id, token): &(String, String)| {
        let start = Instant::now();
        client.send(&Client::request(&format!("GET /ui/games/{id}"), token, ""));
        start.elapsed()
    };
    let (short, long) = (0..300).map(|_| (open(&games[0]), open(&games[1]))).unzip();
    let (short, long) = (quantile(short, 0.5), quantile(long, 0.5));
    println!("opening: {short:.2?} with 100 entries, {long:.2?} with {LONG}");
    long < short * 5 / 4
}
