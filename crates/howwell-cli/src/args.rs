//! The command line. The questions are defined in [`howwell::command`], which bots share.

use std::io;
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use howwell::command::{self, Question};

const AFTER_HELP: &str = "\
Start with `howwell list`, then `howwell roll RULEBOOK --help`.

Exit status: 0 answered, 1 test or lint found something, 2 an error.
Your own rulebooks: rule files in $HOWWELL_RULES, or else in howwell/rules under
your configuration folder (~/.config, or %APPDATA% on Windows).";

/// How well did it go? Graded rolls and exact odds for tabletop role-playing games
#[derive(Parser)]
#[command(name = "howwell", bin_name = "howwell", version, after_help = AFTER_HELP)]
#[command(args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(flatten)]
    Question(Box<Question>),
    /// Answer JSON requests from standard input, a line for a line
    Batch {
        /// Read one-line commands instead, and answer with chat messages; no path is read
        #[arg(long)]
        chat: bool,
    },
    /// Host shared games for a GM and players, and the HTTP API
    Serve(crate::serve::Serve),
    /// Write a starter rule file that works as it is
    New {
        /// The file to write, which must not exist
        file: String,
    },
    /// Write a rulebook from a spreadsheet of the rolls that earn each grade at each level
    Import {
        /// A CSV, TSV or xlsx file; FILE.xlsx#NAME picks one of a workbook's sheets
        sheet: String,
        /// The file to write, which must not exist [default: the sheet's, ending in .rules]
        file: Option<String>,
    },
    /// Print a script that completes commands and options in your shell
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Output and budget")]
pub struct Options {
    /// Short for --format json
    #[arg(long, global = true, conflicts_with = "format")]
    json: bool,
    /// How to print the answer [default: text]
    #[arg(long, global = true, ignore_case = true)]
    format: Option<Format>,
    /// Draw the answer: the chart that fits it best, or one of a kind, as in --chart=lines
    #[arg(long, global = true, ignore_case = true, require_equals = true, value_name = "KIND")]
    pub chart: Option<Option<ChartKind>>,
    /// The most time that one answer may take, such as 90s or 2h [default: 1m]
    #[arg(long, global = true, value_name = "TIME", value_parser = duration)]
    pub max_time: Option<Duration>,
    /// The most memory that one answer may take, such as 500MB or 8GB [default: 1GB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    pub max_memory: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
    #[value(alias = "md")]
    Markdown,
    Html,
    Svg,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ChartKind {
    Bars,
    Stack,
    Lines,
    AtLeast,
    Heat,
}

impl Options {
    pub fn format(&self) -> Format {
        if self.json { Format::Json } else { self.format.unwrap_or(Format::Text) }
    }
}

/// A bare number is seconds.
fn duration(typed: &str) -> Result<Duration, humantime::DurationError> {
    let unit = if typed.ends_with(|c: char| c.is_ascii_digit()) { "s" } else { "" };
    humantime::parse_duration(&format!("{typed}{unit}"))
}

fn size(typed: &str) -> Result<usize, parse_size::Error> {
    let bytes = parse_size::Config::new().with_binary().parse_size(typed)?;
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}

/// Reads this process's arguments. Help and misuse are answered here, and end the process.
pub fn read() -> Cli {
    let arguments = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let words: Vec<_> = arguments.map(command::protect).collect();
    Cli::try_parse_from(&words).unwrap_or_else(|error| {
        let Some(request) = command::help_for_move(words.get(1..).unwrap_or_default()) else {
            error.exit()
        };
        let list = Question::List { rulebook: Some(request.target), pick: request.pick };
        Cli { command: Command::Question(Box::new(list)), options: Options::default() }
    })
}

/// One manual page, with a section for each command.
pub fn manual() -> io::Result<Vec<u8>> {
    let mut cli = Cli::command().disable_help_subcommand(true);
    let commands: Vec<_> = cli.get_subcommands().cloned().collect();
    cli.build();
    let (man, mut page) = (clap_mangen::Man::new(cli), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for command in commands {
        let name = format!("howwell {}", command.get_name());
        let man = clap_mangen::Man::new(command.bin_name(&name).disable_help_flag(true));
        let mut section = Vec::new();
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        // Under the command's own heading, these need none of theirs.
        let section = String::from_utf8_lossy(&section);
        let lines = section.lines().map(|line| if line.starts_with(".SH") { ".PP" } else { line });
        let body = lines.collect::<Vec<_>>().join("\n");
        page.extend(format!(".SH \"{}\"\n{body}\n", name.to_uppercase()).bytes());
    }
    man.render_extra_section(&mut page)?;
    Ok(page)
}
