//! `howwell serve`. The server's threads and database start here, and for no other command.

use std::path::PathBuf;

use clap::Args;
use etcetera::BaseStrategy;
use howwell::Error;
use howwell_server::{Options, Server};
use howwell_view::document::{Document, Tone};

use crate::failure::Failure;
use crate::output::Output;

#[derive(Args)]
#[command(after_help = "HOWWELL_OWNER_KEY sets the owner's key, which is otherwise made once and \
                        kept in the database.")]
pub struct Serve {
    /// The address to listen on; 0.0.0.0 lets other devices join
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The port to listen on; 0 takes any that is free
    #[arg(long, default_value_t = 4690)]
    port: u16,
    /// The file that keeps the games [default: howwell/games.db in your data folder]
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
}

pub fn run(Serve { host, port, db }: Serve, output: Output) -> Result<(), Failure> {
    let database = db.map_or_else(usual_database, Ok)?;
    let owner_key = std::env::var_os("HOWWELL_OWNER_KEY").filter(|key| !key.is_empty());
    let owner_key = owner_key.map(|key| key.to_string_lossy().into_owned());
    let kept = format!("Games are kept in {}. Ctrl-C stops the server.", database.display());
    let server = Server::bind(&Options { host, port, database, owner_key })?;
    let reach = match server.is_shared() {
        true => "Other devices on this network can join.",
        false => "Only this machine can join. For other devices, add --host 0.0.0.0",
    };
    let lines = vec![
        Tone::Plain.of("The owner's link, to make games: ").and(Tone::Literal, server.owner_link()),
        Tone::Plain
            .of("The workbench, to design rules: ")
            .and(Tone::Literal, server.workbench_link()),
        Tone::Faint.of(reach),
        Tone::Faint.of(kept),
    ];
    // The server is still of use if nobody is reading.
    let _ = output.document(Document::from_iter([lines]));
    Ok(server.run()?)
}

fn usual_database() -> howwell::Result<PathBuf> {
    let unable = |why: String| Error::input(why).hint("name a file with --db");
    let folders = etcetera::choose_base_strategy().map_err(|cause| unable(cause.to_string()))?;
    let folder = folders.data_dir().join("howwell");
    let made = std::fs::create_dir_all(&folder);
    made.map_err(|cause| unable(format!("cannot make {}: {cause}", folder.display())))?;
    Ok(folder.join("games.db"))
}
