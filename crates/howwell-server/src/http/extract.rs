//! Reads a request's token, path, query and body, with this API's errors.

use std::sync::Arc;

use axum::body::to_bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use howwell::Error;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use crate::failure::{Failure, Result};
use crate::game::Visit;
use crate::{App, limits, token};

/// JSON of at most `LIMIT` bytes, whatever type the request gives it. No body counts as `{}`.
pub struct Body<T, const LIMIT: usize = { limits::GAME_BODY }>(pub T);

/// A body that may hold rule text.
pub type RuleBody<T> = Body<T, { howwell::limits::REQUEST }>;

impl<T: DeserializeOwned, S: Sync, const LIMIT: usize> FromRequest<S> for Body<T, LIMIT> {
    type Rejection = Failure;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let slow = |_| {
            let message = format!("a request must arrive in {:?}", limits::ARRIVAL_TIME);
            Failure::new(StatusCode::REQUEST_TIMEOUT, Error::limit(message))
        };
        let large = |_| {
            let message = format!("this request may have at most {} KiB", LIMIT >> 10);
            Failure::new(StatusCode::PAYLOAD_TOO_LARGE, Error::limit(message))
        };
        let arrived = timeout(limits::ARRIVAL_TIME, to_bytes(request.into_body(), LIMIT));
        let bytes = arrived.await.map_err(slow)?.map_err(large)?;
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
        if json.first().is_some_and(|&first| first != b'{') {
            Err(Error::input("the request is not a JSON object"))?;
        }
        let read = serde_json::from_slice(if json.is_empty() { b"{}" } else { json });
        Ok(Self(read.map_err(|cause| Error::input(format!("cannot read the request: {cause}")))?))
    }
}

/// The parts of the path that vary.
pub struct At<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for At<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self> {
        let found = Path::from_request_parts(parts, state).await;
        let missing = |_| {
            Failure::missing("there is nothing at this address").hint("see /api/v1/openapi.json")
        };
        found.map(|Path(found)| Self(found)).map_err(missing)
    }
}

/// The query string.
pub struct Asking<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Asking<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let Query(asked) = Query::try_from_uri(&parts.uri).map_err(|rejection| {
            let cause = std::error::Error::source(&rejection).map(ToString::to_string);
            Error::input(format!("cannot read what follows the `?`: {}", cause.unwrap_or_default()))
        })?;
        Ok(Self(asked))
    }
}

/// Tokens come only in this header: never in a cookie, which another site could have sent, nor in
/// an address, which would be logged.
fn bearer(parts: &Parts) -> Result<&str> {
    let given = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
    match given.and_then(|value| value.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(token.trim()),
        _ => {
            let error = Error::refused("this needs a key or token");
            let error =
                error.hint("open the link that you were given, or send `Authorization: Bearer`");
            Err(Failure::new(StatusCode::UNAUTHORIZED, error))
        }
    }
}

/// Proof that the request has the owner's key.
pub struct Owner;

impl FromRequestParts<Arc<App>> for Owner {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let known = token::matches(bearer(parts)?, &app.owner_key);
        known.then_some(Self).ok_or_else(|| {
            Failure::forbidden("this is not the owner's key")
                .hint("open the link that `howwell serve` printed")
        })
    }
}

impl FromRequestParts<Arc<App>> for Visit {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        #[derive(Deserialize)]
        struct InGame {
            id: String,
        }
        let At(InGame { id }) = At::from_request_parts(parts, app).await?;
        app.games.visit(&id, bearer(parts)?).await
    }
}
