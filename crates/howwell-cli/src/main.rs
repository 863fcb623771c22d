//! The `howwell` command: arguments, files and the terminal around the engine.

mod args;
mod ask;
mod batch;
mod budget;
mod failure;
mod files;
mod output;
mod serve;
mod sheets;
mod sweep;

use std::process::ExitCode;

use clap::CommandFactory;
use howwell::{Answer, Engine, Request, Verb};
use howwell_view::document::{Document, Tone};

use crate::args::{Cli, Command};
use crate::budget::Meter;
use crate::failure::Failure;
use crate::output::Output;

/// The exit status when `test` or `lint` found something.
const FOUND: u8 = 1;

fn main() -> ExitCode {
    let cli = args::read();
    let output = Output::new(&cli.options);
    run(cli, output).unwrap_or_else(|failure| failure.report(output))
}

fn run(Cli { command, options }: Cli, output: Output) -> Result<ExitCode, Failure> {
    let meter = Meter::new(options.max_time);
    let engine = || -> howwell::Result<Engine> {
        let mut engine = Engine::new()?.with_sources(files::Files);
        engine.budget = meter.budget(options.max_memory);
        Ok(engine)
    };
    match command {
        Command::Question(question) if question.asks_for_dice() => {
            meter.hide();
            output.answer(&ask::roll(&mut engine()?, question.request()?)?)?;
        }
        Command::Question(question) => {
            return answer(&mut engine()?, &question.request()?, &meter, output);
        }
        Command::Batch { chat: false } => {
            meter.hide();
            batch::requests(engine()?)?;
        }
        Command::Batch { chat: true } => {
            meter.hide();
            batch::chat(engine()?.with_sources(files::OwnRulebooks))?;
        }
        Command::Serve(arguments) => serve::run(arguments, output)?,
        Command::New { file } => {
            let path = files::create(&file, howwell::STARTER)?;
            let next =
                format!("Wrote {path}. Try `howwell roll {path}` and `howwell test {path}`.");
            output.document(Document::from_iter([Tone::Plain.of(next)]))?;
        }
        Command::Import { sheet, file } => output.document(sheets::import(&sheet, file)?)?,
        Command::Completions { shell } => {
            // Into memory first, since clap_complete panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "howwell", &mut script);
            output::bytes(&script)?;
        }
        Command::Man => output::bytes(&args::manual()?)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn answer(
    engine: &mut Engine,
    request: &Request,
    meter: &Meter,
    output: Output,
) -> Result<ExitCode, Failure> {
    if request.verb == Verb::Odds {
        sweep::run(&engine.sweep(request)?, meter, output)?;
        return Ok(ExitCode::SUCCESS);
    }
    let answer = engine.answer(request);
    meter.hide();
    let answer = answer?;
    output.answer(&answer)?;
    let found = match &answer {
        Answer::Test(report) => !report.failures.is_empty(),
        Answer::Lint(report) => !report.is_clean(),
        _ => false,
    };
    Ok(if found { ExitCode::from(FOUND) } else { ExitCode::SUCCESS })
}
