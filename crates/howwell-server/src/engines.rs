//! Asks the engine, in lanes that keep a heavy question from delaying a light one.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use howwell::{Answer, Budget, Engine, Error, ErrorKind, Request, Resource, Verb};
use tokio::sync::Semaphore;

use crate::failure::{Failure, Result};
use crate::{limits, lock, token};

type Job<T> = Arc<dyn Fn(&mut Engine) -> howwell::Result<T> + Send + Sync>;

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
        let job = Arc::new(move |engine: &mut Engine| engine.answer(&request));
        self.table.answer(job).await?.ok_or_else(|| self.table.too_slow())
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
        self.solve(move |engine| engine.answer(&request)).await
    }

    /// Does a job for anyone, in the first lane whose time is enough. It may be started twice.
    pub async fn solve<T: Send + 'static>(
        &self,
        job: impl Fn(&mut Engine) -> howwell::Result<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let job: Job<T> = Arc::new(job);
        match self.brief.answer(job.clone()).await? {
            Some(answer) => Ok(answer),
            None => self.heavy.answer(job).await?.ok_or_else(|| self.heavy.too_slow()),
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
    async fn answer<T: Send + 'static>(self: &Arc<Self>, job: Job<T>) -> Result<Option<T>> {
        let full = |_| Failure::busy("too many questions are waiting to be solved");
        let _place = self.admitted.try_acquire().map_err(full)?;
        let thread = self.running.clone().acquire_owned().await.map_err(Failure::internal)?;
        let caller = Caller::default();
        let (lane, stop) = (self.clone(), caller.gone.clone());
        let work = move || {
            let _thread = thread;
            lane.work(&job, stop)
        };
        tokio::task::spawn_blocking(work).await?
    }

    fn work<T>(&self, job: &Job<T>, stop: Arc<AtomicBool>) -> Result<Option<T>> {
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
        let answer = job(&mut engine);
        lock(&self.idle).push(engine);
        // Even an answer is no good then: a report would list the stop among its failures.
        if stopped.load(Ordering::Relaxed) { Ok(None) } else { Ok(Some(answer?)) }
    }

    fn too_slow(&self) -> Failure {
        Error::over_budget(Resource::Time, format_args!("{:?} on this server", self.time))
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
