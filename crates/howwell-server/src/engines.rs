//! Asks the engine, in lanes that keep a heavy question from delaying a light one.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use howwell::{Answer, Budget, Engine, Error, ErrorKind, Request, Verb};
use tokio::sync::Semaphore;

use crate::failure::{Failure, Result};
use crate::{limits, lock, token};

/// Engines without sources, so that no request can make them read a path.
pub struct Engines {
    table: Arc<Lane>,
    brief: Arc<Lane>,
    heavy: Arc<Lane>,
}

impl Engines {
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            table: Lane::new(2 * cores + 2, limits::BRIEF_QUEUE, limits::ROLL_TIME),
            brief: Lane::new(cores + 1, limits::BRIEF_QUEUE, limits::BRIEF_TIME),
            heavy: Lane::new(cores.div_ceil(2), limits::SOLVE_QUEUE, limits::SOLVE_TIME),
        }
    }

    /// Answers for a game, in a lane that no other caller can fill.
    pub async fn for_table(&self, request: Request) -> Result<Answer> {
        self.table.answer(request.into()).await?.ok_or_else(|| self.table.too_slow())
    }

    /// Answers anyone: at once, or in the first lane whose time is enough.
    pub async fn answer(&self, mut request: Request) -> Result<Answer> {
        if request.verb == Verb::Roll && request.dice.is_none() && request.seed.is_none() {
            // Each try must roll the same dice, or long plays would come up less often than short.
            request.seed = Some(token::secret()?.into());
        }
        if let Some(answer) = at_once(&request) {
            return Ok(answer?);
        }
        let request = Arc::new(request);
        match self.brief.answer(request.clone()).await? {
            Some(answer) => Ok(answer),
            None => self.heavy.answer(request).await?.ok_or_else(|| self.heavy.too_slow()),
        }
    }
}

/// Rolls a small move on this thread, as handing it to another costs more than the roll.
fn at_once(request: &Request) -> Option<howwell::Result<Answer>> {
    const STEPS: u64 = 20_000;
    thread_local! {
        static ENGINE: RefCell<Option<Engine>> = RefCell::new(Engine::new().ok());
    }
    if request.verb != Verb::Roll || request.source.is_some() || request.times.is_some() {
        return None;
    }
    let answer = ENGINE.with_borrow_mut(|engine| {
        let engine = engine.as_mut()?;
        engine.budget.steps = STEPS;
        Some(engine.answer(request))
    });
    answer.filter(|answer| !matches!(answer, Err(error) if error.kind == ErrorKind::Limit))
}

/// A few threads, a queue for them, and the time that each question gets.
struct Lane {
    running: Arc<Semaphore>,
    admitted: Semaphore,
    time: Duration,
    idle: Mutex<Vec<Engine>>,
}

impl Lane {
    fn new(threads: usize, queue: usize, time: Duration) -> Arc<Self> {
        let (running, admitted) = (Semaphore::new(threads).into(), Semaphore::new(threads + queue));
        Arc::new(Self { running, admitted, time, idle: Mutex::default() })
    }

    /// The answer, or none if the lane's time ran out.
    async fn answer(self: &Arc<Self>, request: Arc<Request>) -> Result<Option<Answer>> {
        let full = |_| Failure::busy("too many questions are waiting to be solved");
        let _place = self.admitted.try_acquire().map_err(full)?;
        let thread = self.running.clone().acquire_owned().await.map_err(Failure::internal)?;
        let caller = Caller::default();
        let (lane, stop) = (self.clone(), caller.gone.clone());
        let work = move || {
            let _thread = thread;
            lane.work(&request, stop)
        };
        tokio::task::spawn_blocking(work).await?
    }

    fn work(&self, request: &Request, stop: Arc<AtomicBool>) -> Result<Option<Answer>> {
        let (deadline, stopped) = (Instant::now() + self.time, stop.clone());
        let watch = move |_| {
            let late = Instant::now() > deadline;
            if stop.fetch_or(late, Ordering::Relaxed) || late {
                return Err(Error::limit("out of time"));
            }
            Ok(())
        };
        let idle = lock(&self.idle).pop();
        let mut engine = idle.map_or_else(Engine::new, Ok)?;
        let watch = Some(Arc::new(watch) as _);
        engine.budget = Budget { memory: limits::SOLVE_MEMORY, watch, ..Budget::default() };
        let answer = engine.answer(request);
        lock(&self.idle).push(engine);
        match answer {
            Err(_) if stopped.load(Ordering::Relaxed) => Ok(None),
            answer => Ok(Some(answer?)),
        }
    }

    fn too_slow(&self) -> Failure {
        let message = format!("this takes longer than the server's limit of {:?}", self.time);
        Error::limit(message)
            .hint("ask for less, or use the command line, which allows more")
            .into()
    }
}

/// Stops the work when whoever asked has hung up.
#[derive(Default)]
struct Caller {
    gone: Arc<AtomicBool>,
}

impl Drop for Caller {
    fn drop(&mut self) {
        self.gone.store(true, Ordering::Relaxed);
    }
}
