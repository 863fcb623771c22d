//! Why a request failed: the engine's error, with an HTTP status.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use howwell::{Error, ErrorKind};
use serde::Serialize;
use utoipa::ToSchema;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// The body of every response that is not a success.
#[derive(Debug, Serialize, ToSchema)]
pub struct Failure {
    #[serde(skip)]
    pub status: StatusCode,
    #[schema(value_type = Error)]
    pub error: Box<Error>,
}

impl Failure {
    pub fn new(status: StatusCode, error: Error) -> Self {
        Self { status, error: error.into() }
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(StatusCode::FORBIDDEN, Error::refused(message))
    }

    pub fn missing(message: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, Error::input(message))
    }

    pub fn busy(message: impl Into<String>) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, Error::limit(message).hint("try again shortly"))
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self::new(self.status, self.error.hint(hint))
    }

    /// A fault of the server's own. Its cause is for whoever runs the server, not for the caller.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        report(cause);
        let error = Error::limit("the server could not do that").hint("its log says why");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, error)
    }
}

fn report(cause: impl std::fmt::Display) {
    use std::io::Write;
    // Unlike `eprintln!`, this does not panic when the log is on the disk that filled.
    let _ = writeln!(std::io::stderr(), "howwell: {cause}");
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind {
            ErrorKind::Input | ErrorKind::Dice | ErrorKind::Rules => StatusCode::BAD_REQUEST,
            ErrorKind::Refused => StatusCode::CONFLICT,
            ErrorKind::Limit => StatusCode::UNPROCESSABLE_ENTITY,
        };
        Self::new(status, error)
    }
}

impl From<rusqlite::Error> for Failure {
    fn from(cause: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode::{DiskFull, SystemIoFailure};
        if !matches!(cause.sqlite_error_code(), Some(DiskFull | SystemIoFailure)) {
            return Self::internal(cause);
        }
        report(cause);
        let error = Error::limit("the server's disk is full or failing, so this was not saved");
        Self::new(StatusCode::INSUFFICIENT_STORAGE, error.hint("free some space and try again"))
    }
}

impl From<serde_json::Error> for Failure {
    fn from(cause: serde_json::Error) -> Self {
        Self::internal(cause)
    }
}

impl From<tokio::task::JoinError> for Failure {
    fn from(cause: tokio::task::JoinError) -> Self {
        Self::internal(cause)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(&self)).into_response();
        let (name, value) = match self.status {
            StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
            StatusCode::TOO_MANY_REQUESTS => (header::RETRY_AFTER, "1"),
            _ => return response,
        };
        response.headers_mut().insert(name, HeaderValue::from_static(value));
        response
    }
}
