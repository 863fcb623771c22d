//! `odds`: the points of a sweep, solved on every core and written in order.

use std::io::{self, IsTerminal};
use std::sync::mpsc;
use std::thread;

use howwell::answer::Odds;
use howwell::{Answer, Error, Sweep, limits};
use howwell_view::{SweepTable, words};

use crate::budget::{self, Meter};
use crate::failure::Failure;
use crate::output::{self, Output};

/// The most points that a thread solves before handing them over.
const CHUNK: usize = 512;
/// Chunks that a thread may have solved ahead of the writer.
const AHEAD: usize = 4;
/// As much as the main thread has on most systems, since a rule may call deeply.
const STACK: usize = 8 << 20;

pub fn run(sweep: &Sweep, meter: &Meter, output: Output) -> Result<(), Failure> {
    let swept = sweep.swept();
    if swept.is_empty() {
        let odds = sweep.solver().point(0);
        meter.hide();
        return output.answer(&Answer::Odds(Box::new(odds?)));
    }
    if output.is_json() {
        // Lines streaming past on a terminal are their own sign of progress.
        if io::stdout().is_terminal() {
            meter.hide();
        }
        let as_line = |lines: &mut Vec<u8>, odds| output::json_line(lines, &odds);
        return in_order(sweep, meter, as_line, |lines| output::bytes(&lines));
    }
    if sweep.count() > limits::GATHERED_SWEEP {
        let most = words::count(limits::GATHERED_SWEEP as u64);
        let error = Error::limit(format!("a table may have at most {most} rows"));
        return Err(error.hint("sweep fewer values, or stream them with --json").into());
    }
    let mut table = SweepTable::new(swept);
    in_order(sweep, meter, Vec::push, |points| {
        points.iter().for_each(|odds| table.push(odds));
        Ok(())
    })?;
    output.document(table.finish())
}

/// Threads take the chunks of a sweep in turn, and `gather` each point into its chunk. The chunks
/// are `take`n in order, up to the first point that fails.
fn in_order<T: Send>(
    sweep: &Sweep,
    meter: &Meter,
    gather: impl Fn(&mut Vec<T>, Odds) + Sync,
    mut take: impl FnMut(Vec<T>) -> io::Result<()>,
) -> Result<(), Failure> {
    let count = sweep.count();
    let threads = thread::available_parallelism().map_or(1, usize::from).min(count.max(1));
    // Small enough that every thread has work until near the end.
    let size = (count / (threads * 32)).clamp(1, CHUNK);
    let chunks = || (0..count).step_by(size).map(|first| first..count.min(first + size));
    let solve = |turn: usize, solved: mpsc::SyncSender<_>| {
        let (mut solver, mut room) = (sweep.solver(), 0);
        for mut points in chunks().skip(turn).step_by(threads) {
            let mut chunk = Vec::with_capacity(room);
            let outcome = points.try_for_each(|point| {
                budget::restart_clock();
                solver.point(point).map(|odds| gather(&mut chunk, odds))
            });
            room = chunk.capacity();
            let failed = outcome.is_err();
            if solved.send((chunk, outcome)).is_err() || failed {
                break;
            }
        }
    };
    thread::scope(|scope| {
        let mut queues = Vec::new();
        let mut write = || {
            for turn in 0..threads {
                let (solved, queue) = mpsc::sync_channel(AHEAD);
                let solve = &solve;
                thread::Builder::new()
                    .stack_size(STACK)
                    .spawn_scoped(scope, move || solve(turn, solved))?;
                queues.push(queue);
            }
            for (points, queue) in chunks().zip(queues.iter().cycle()) {
                // A thread that has gone has panicked, and the scope passes that on.
                let Ok((chunk, outcome)) = queue.recv() else { break };
                take(chunk)?;
                outcome?;
                meter.points(points.end, count);
            }
            Ok(())
        };
        let written = write();
        meter.stop();
        written
    })
}
