//! The clock behind the engine's budget, and the progress bar for work that takes a while.

use std::cell::Cell;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use howwell::{Budget, Error, Progress, Resource, limits};
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};

/// Work shorter than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

thread_local! {
    /// When this thread's answer first asked the time. Quick answers never do.
    static STARTED: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// Gives this thread's next answer the whole time limit.
pub fn restart_clock() {
    STARTED.set(None);
}

/// Adds how to raise the budget to an error that comes of it.
pub fn with_advice(error: Error) -> Error {
    let option = match error.budget {
        Some(Resource::Time) => "--max-time",
        Some(Resource::Memory) => "--max-memory",
        None => return error,
    };
    let otherwise = error.hint.as_ref().map(|hint| format!("{hint}; or ")).unwrap_or_default();
    error.hint(format!("{otherwise}raise the budget with {option}"))
}

/// Watches the work: it stops an answer that runs out of time, and shows progress on a terminal.
#[derive(Clone)]
pub struct Meter {
    time_limit: Duration,
    began: Instant,
    display: Arc<Mutex<Display>>,
}

enum Display {
    NotYet,
    /// Counts one answer's steps or plays.
    Work(ProgressBar),
    /// Counts a sweep's points, which says more than the work within any one.
    Points(ProgressBar),
    Hidden,
    /// Nobody wants the answers any more.
    Stopped,
}

impl Meter {
    pub fn new(time_limit: Option<Duration>) -> Self {
        let display = Arc::new(Mutex::new(Display::NotYet));
        Self { time_limit: time_limit.unwrap_or(limits::TIME), began: Instant::now(), display }
    }

    /// A budget that reports to this meter.
    pub fn budget(&self, memory: Option<usize>) -> Budget {
        let (usual, meter) = (Budget::default(), self.clone());
        Budget {
            memory: memory.unwrap_or(usual.memory),
            steps: Budget::steps_in(self.time_limit),
            watch: Some(Arc::new(move |progress| meter.watch(progress))),
        }
    }

    fn watch(&self, progress: Progress) -> howwell::Result<()> {
        let now = Instant::now();
        let started = STARTED.get().unwrap_or(now);
        STARTED.set(Some(started));
        if now - started > self.time_limit {
            let limit = humantime::format_duration(self.time_limit);
            return Err(Error::over_budget(Resource::Time, limit));
        }
        let mut display = self.display();
        if matches!(*display, Display::Stopped) {
            return Err(Error::limit("the work was stopped"));
        }
        if matches!(*display, Display::NotYet) && now - self.began > PATIENCE {
            *display = Display::Work(self.bar(progress.done.is_some()));
        }
        if let Display::Work(bar) = &*display {
            match progress.done {
                Some((done, wanted)) => advance(bar, done, wanted),
                None => bar.set_message(format!("{} held", HumanBytes(progress.memory as u64))),
            }
            bar.inc(0);
        }
        Ok(())
    }

    /// Notes how many of a sweep's points are done.
    pub fn points(&self, done: usize, wanted: usize) {
        let mut display = self.display();
        if matches!(*display, Display::NotYet | Display::Work(_)) && self.began.elapsed() > PATIENCE
        {
            *display = Display::Points(self.bar(true));
        }
        if let Display::Points(bar) = &*display {
            advance(bar, done as u64, wanted as u64);
        }
    }

    /// Clears the bar, and shows no other.
    pub fn hide(&self) {
        *self.display() = Display::Hidden;
    }

    /// Clears the bar, and ends the work on every thread.
    pub fn stop(&self) {
        *self.display() = Display::Stopped;
    }

    /// A bar on standard error if that is a terminal. It clears itself when dropped.
    fn bar(&self, has_end: bool) -> ProgressBar {
        let template = match has_end {
            true => "{bar:30.cyan} {human_pos} of {human_len} · {eta} left · Ctrl-C stops",
            false => "{spinner:.cyan} solving · {elapsed} · {msg} · Ctrl-C stops",
        };
        let style = ProgressStyle::with_template(template);
        ProgressBar::no_length()
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_elapsed(self.began.elapsed())
            .with_finish(ProgressFinish::AndClear)
    }

    fn display(&self) -> MutexGuard<'_, Display> {
        self.display.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn advance(bar: &ProgressBar, done: u64, wanted: u64) {
    bar.set_length(wanted);
    bar.set_position(done);
}
