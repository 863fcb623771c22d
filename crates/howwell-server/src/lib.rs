//! Shared games and the HTTP API behind `howwell serve`.
//!
//! A request passes from `http` or `pages` to `game`, which asks `engines` and saves to `store`.
//!
//! ```no_run
//! use howwell_server::{Options, Server};
//!
//! let server = Server::bind(&Options::new("games.db"))?;
//! println!("{}", server.owner_link());
//! server.run()?;
//! # Ok::<(), howwell::Error>(())
//! ```

mod engines;
mod failure;
mod game;
mod http;
mod label;
mod limits;
mod pages;
mod reach;
mod store;
mod token;

use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use howwell::Error;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use crate::game::Games;
use crate::limits::Throttle;
use crate::reach::Reach;
use crate::store::Store;

/// Where to listen, and where to keep games.
#[derive(Clone)]
pub struct Options {
    /// An address of this machine or a name for one. `0.0.0.0` is all of them.
    pub host: String,
    /// 0 takes any free port.
    pub port: u16,
    /// The SQLite file, which is made if it is not there.
    pub database: PathBuf,
    /// In place of the key that is kept in the database.
    pub owner_key: Option<String>,
}

impl Options {
    /// Any free port on loopback.
    pub fn new(database: impl Into<PathBuf>) -> Self {
        let host = Ipv4Addr::LOCALHOST.to_string();
        Self { host, port: 0, database: database.into(), owner_key: None }
    }
}

/// What every request can reach.
struct App {
    games: Arc<Games>,
    owner_key: String,
    reach: Reach,
    calls: Throttle<IpAddr>,
}

/// A server that has its port and its database, and answers once it is [run](Self::run).
pub struct Server {
    listener: TcpListener,
    app: Arc<App>,
    runtime: Runtime,
}

impl Server {
    /// Opens the database and takes the port.
    pub fn bind(options: &Options) -> howwell::Result<Self> {
        /// Room for the deepest rule that the engine's limits allow. Untouched, it costs nothing.
        const STACK: usize = 64 << 20;
        let Options { host, port, database, owner_key } = options;
        if owner_key
            .as_ref()
            .is_some_and(|key| key.is_empty() || !key.bytes().all(|b| b.is_ascii_graphic()))
        {
            return Err(Error::input("the owner's key must be ASCII text with no spaces"));
        }
        let unable = |cause| cannot_listen(options, &cause);
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.thread_stack_size(STACK).enable_all().build().map_err(unable)?;
        let games = Arc::new(Games::new(Store::open(database)?));
        let owner_key = match owner_key {
            Some(key) => key.clone(),
            None => {
                runtime.block_on(games.store.write(|db| db.owner_key())).map_err(|it| *it.error)?
            }
        };
        let listener =
            runtime.block_on(TcpListener::bind((host.as_str(), *port))).map_err(unable)?;
        let reach = Reach::new(host, listener.local_addr().map_err(unable)?);
        let app = App { games, owner_key, reach, calls: Throttle::new(limits::CALLS) };
        Ok(Self { listener, app: app.into(), runtime })
    }

    /// Where it answers, such as `http://127.0.0.1:4690`.
    pub fn origin(&self) -> &str {
        &self.app.reach.origin
    }

    /// Whether other devices can reach it.
    pub fn is_shared(&self) -> bool {
        self.app.reach.shared
    }

    /// The page on which games are made. It holds the owner's key.
    pub fn owner_link(&self) -> String {
        format!("{}/#{}", self.origin(), self.app.owner_key.replace('%', "%25"))
    }

    /// Where the workbench is.
    pub fn workbench_link(&self) -> String {
        format!("{}{}", self.origin(), http::WORKBENCH)
    }

    /// Answers until the process is interrupted or told to end.
    pub fn run(self) -> howwell::Result<()> {
        self.run_until(interrupted())
    }

    /// Answers until `stop` is ready. Every change is already on disk, so nothing is waited for.
    pub fn run_until(self, stop: impl Future<Output = ()>) -> howwell::Result<()> {
        let Self { listener, app, runtime } = self;
        runtime.spawn(http::serve(listener, http::router(app.clone())));
        runtime.block_on(stop);
        runtime.block_on(app.games.store.checkpoint()).map_err(|failure| *failure.error)
    }
}

fn cannot_listen(Options { host, port, .. }: &Options, cause: &io::Error) -> Error {
    let error = Error::input(format!("cannot listen on {host} port {port}: {cause}"));
    error.hint(match cause.kind() {
        io::ErrorKind::AddrInUse | io::ErrorKind::PermissionDenied => "choose another port",
        _ => "the host must be an address of this machine, or 0.0.0.0 for all of them",
    })
}

#[cfg(unix)]
async fn interrupted() {
    use tokio::signal::unix::{SignalKind, signal};
    let (Ok(mut interrupt), Ok(mut end)) =
        (signal(SignalKind::interrupt()), signal(SignalKind::terminate()))
    else {
        return std::future::pending().await;
    };
    tokio::select! {
        _ = interrupt.recv() => {}
        _ = end.recv() => {}
    }
}

#[cfg(not(unix))]
async fn interrupted() {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}

/// Nothing under these locks is left half done by a panic, so a poisoned one is still good.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
