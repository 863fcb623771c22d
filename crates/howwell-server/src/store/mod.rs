//! The SQLite file: one writer whose commits reach the disk before they return, and a few readers.

mod games;
mod log;
mod table;

use std::fs::{File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use games::GameRecord;
use howwell::Error;
pub use log::Stored;
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Connection, OpenFlags, OptionalExtension, Params, ToSql};
use rusqlite_migration::{M, Migrations};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;

use crate::failure::{Failure, Result};
use crate::lock;

/// Each brings the file up one version. Add to the end, and never change one that was released.
const MIGRATIONS: &[M] = &[M::up(include_str!("1.sql"))];
/// Marks a SQLite file as ours.
const APPLICATION: i32 = i32::from_be_bytes(*b"HoWl");
const READERS: usize = 8;

type Opened<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Store {
    path: PathBuf,
    writer: Arc<tokio::sync::Mutex<Connection>>,
    readers: Mutex<Vec<Connection>>,
    reading: Arc<Semaphore>,
    /// A second server would not hear of this one's changes.
    _exclusive: File,
}

impl Store {
    pub fn open(path: &Path) -> howwell::Result<Self> {
        let named = |cause| {
            let error = Error::input(format!("cannot keep games in {}: {cause}", path.display()));
            error.hint("put that right, or name another file")
        };
        Self::try_open(path).map_err(named)
    }

    fn try_open(path: &Path) -> Opened<Self> {
        private_file(path)?;
        check_version(path)?;
        let exclusive = private_file(Path::new(&format!("{}-lock", path.display())))?;
        match exclusive.try_lock() {
            Err(TryLockError::WouldBlock) => Err("another `howwell serve` is using it")?,
            other => other?,
        }
        let mut writer = Connection::open(path)?;
        writer.pragma_update(None, "application_id", APPLICATION)?;
        writer.pragma_update(None, "journal_mode", "WAL")?;
        writer.pragma_update(None, "synchronous", "FULL")?;
        writer.pragma_update(None, "fullfsync", true)?;
        writer.pragma_update(None, "foreign_keys", true)?;
        writer.pragma_update(None, "secure_delete", true)?;
        Migrations::from_slice(MIGRATIONS).to_latest(&mut writer)?;
        Ok(Self {
            path: path.into(),
            writer: Arc::new(writer.into()),
            readers: Mutex::default(),
            reading: Semaphore::new(READERS).into(),
            _exclusive: exclusive,
        })
    }

    /// Reads from one snapshot, without waiting for the writer.
    pub async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        query: impl FnOnce(Db) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let permit = self.reading.clone().acquire_owned().await.map_err(Failure::internal)?;
        let store = self.clone();
        let work = move || {
            let _permit = permit;
            let idle = lock(&store.readers).pop();
            let mut reader = idle.map_or_else(|| read_only(&store.path), Ok)?;
            let found = query(Db(&*reader.transaction()?));
            lock(&store.readers).push(reader);
            found
        };
        tokio::task::spawn_blocking(work).await?
    }

    /// Makes all of a change or none of it. Once this returns, the change is on disk.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(Db) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut writer = self.writer.clone().lock_owned().await;
        let work = move || {
            let transaction = writer.transaction()?;
            let made = change(Db(&transaction))?;
            transaction.commit()?;
            Ok(made)
        };
        tokio::task::spawn_blocking(work).await?
    }

    /// Moves recent changes from the write-ahead log into the file, so that it can be copied alone.
    pub async fn checkpoint(&self) -> Result<()> {
        Ok(self.writer.lock().await.pragma_update(None, "wal_checkpoint", "TRUNCATE")?)
    }
}

/// Opens or makes a file that other users cannot read, since the database holds tokens.
fn private_file(path: &Path) -> std::io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).write(true).truncate(false).open(path)
}

fn read_only(path: &Path) -> rusqlite::Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Connection::open_with_flags(path, flags)
}

/// Refuses, without writing to it, a file from a later release or from another program.
fn check_version(path: &Path) -> Opened<()> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let found = read_only(path)?.query_row(query, [], |row| <(i32, u32, u32)>::try_from(row));
    let (application, version, tables) = match found {
        // A kill while the file was first being made: the writer rolls that back.
        Err(cause) if cause.sqlite_error_code() == Some(rusqlite::ErrorCode::ReadOnly) => {
            return Ok(());
        }
        found => found?,
    };
    let known = MIGRATIONS.len();
    if application != APPLICATION && (application, version, tables) != (0, 0, 0) {
        Err("it is another program's database")?;
    }
    if version as usize > known {
        Err(format!("a newer howwell made it (format {version}; this one reads up to {known})"))?;
    }
    Ok(())
}

/// An open transaction.
#[derive(Clone, Copy)]
pub struct Db<'a>(&'a Connection);

impl<'a> Db<'a> {
    /// The part of the database that holds one game.
    pub fn game(self, id: &'a str) -> GameDb<'a> {
        GameDb { db: self, id }
    }

    fn run(self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(params)?)
    }

    fn one<T: FromSql>(self, sql: &str, params: impl Params) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, |row| row.get(0)).optional()?)
    }

    fn all<T>(
        self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, read)?.collect::<Result<_, _>>()?)
    }
}

/// One game within an open transaction.
#[derive(Clone, Copy)]
pub struct GameDb<'a> {
    db: Db<'a>,
    id: &'a str,
}

/// A column that holds JSON.
struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        let text = serde_json::to_string(&self.0);
        Ok(text.map_err(|cause| rusqlite::Error::ToSqlConversionFailure(cause.into()))?.into())
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl FromSql for crate::label::Label {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        String::column_result(value)?
            .try_into()
            .map_err(|why: String| FromSqlError::Other(why.into()))
    }
}

impl ToSql for crate::game::Side {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(self.name().into())
    }
}
