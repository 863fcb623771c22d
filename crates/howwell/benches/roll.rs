//! Rolls per CPU second of prepared checks, beside the tyche crate's parsed expressions.

use std::hint::black_box;

use cpu_time::ProcessTime;
use howwell::{Dice, Rulebook};
use tyche::dice::modifier::Modifier;
use tyche::dice::roller::FastRand;

/// Millions a second, in the best of five runs.
fn rate(mut roll: impl FnMut() -> i64) -> f64 {
    const ROLLS: u32 = 5_000_000;
    let run = |_| {
        let start = ProcessTime::now();
        for _ in 0..ROLLS {
            black_box(roll());
        }
        f64::from(ROLLS) / start.elapsed().as_secs_f64() / 1e6
    };
    (0..5).map(run).fold(0.0, f64::max)
}

/// What tyche's parser makes of `NdS`, with these modifiers.
fn tyche_rate(count: u8, sides: u8, modifiers: Vec<Modifier>) -> f64 {
    let (expr, mut dice) =
        (tyche::Expr::Dice(tyche::Dice { count, sides, modifiers }), FastRand::with_seed(1));
    rate(|| black_box(&expr).eval(&mut dice).unwrap().calc().unwrap().into())
}

fn main() -> howwell::Result<()> {
    let mut dice = Dice::new()?;
    let graded = Rulebook::built_in("foresight")?.prepare("check", [("score", 17), ("ef", 4)])?;
    let graded =
        rate(|| black_box(&graded).roll(&mut dice).unwrap().grade().map_or(0, str::len) as i64);
    let kept = Rulebook::expression("4d6kh3")?.prepare::<i64>("check", [])?;
    let kept = rate(|| black_box(&kept).roll(&mut dice).unwrap().results.0[0].1.as_i64().unwrap());

    println!("{:44}{:>9}{:>9}{:>8}", "millions of rolls a CPU second", "howwell", "tyche", "ratio");
    let rows = [
        ("graded ForeSight check / bare 1d100", graded, tyche_rate(1, 100, Vec::new())),
        ("4d6kh3", kept, tyche_rate(4, 6, vec![Modifier::KeepHigh(3)])),
    ];
    for (name, ours, theirs) in rows {
        println!("{name:44}{ours:9.1}{theirs:9.1}{:8.1}", ours / theirs);
    }
    Ok(())
}
