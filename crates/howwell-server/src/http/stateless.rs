//! The calls that keep nothing, and so are open to anyone and to any site.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::Json;
use axum::extract::{ConnectInfo, State};
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use howwell::answer::Shelf;
use howwell::{Answer, Error, Request, Verb};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::extract::{At, Body, RuleBody};
use crate::App;
use crate::failure::Result;

pub fn routes() -> OpenApiRouter<Arc<App>> {
    OpenApiRouter::new()
        .routes(routes!(roll))
        .routes(routes!(odds))
        .routes(routes!(ask))
        .routes(routes!(rulebooks))
        .routes(routes!(alive))
}

/// Rolls a move.
#[utoipa::path(post, path = "/api/v1/roll", operation_id = "roll_once", tag = "stateless",
    security(()), request_body = Request, responses((status = OK, body = Answer)))]
async fn roll(State(app): State<Arc<App>>, Body(request): RuleBody<Request>) -> Result<Response> {
    answer(&app, Verb::Roll, request).await
}

/// Gives a move's odds.
#[utoipa::path(post, path = "/api/v1/odds", tag = "stateless",
    security(()), request_body = Request, responses((status = OK, body = Answer)))]
async fn odds(State(app): State<Arc<App>>, Body(request): RuleBody<Request>) -> Result<Response> {
    answer(&app, Verb::Odds, request).await
}

/// Answers any other request, whose `verb` is the path's.
#[utoipa::path(post, path = "/api/v1/{verb}", tag = "stateless", security(()),
    params(("verb" = Verb, Path)), request_body = Request, responses((status = OK, body = Answer)))]
async fn ask(
    State(app): State<Arc<App>>,
    At(verb): At<Verb>,
    Body(request): RuleBody<Request>,
) -> Result<Response> {
    answer(&app, verb, request).await
}

async fn answer(app: &App, verb: Verb, request: Request) -> Result<Response> {
    const USUAL_SIZE: usize = 2 << 10;
    if ![verb, Verb::default()].contains(&request.verb) {
        Err(
            Error::input("the request's `verb` is not the one in its address").hint("leave it out")
        )?;
    }
    let answer = app.games.engines.answer(Request { verb, ..request }).await?;
    let is_small = matches!(&answer, Answer::Roll(roll) if roll.untold.is_none());
    let write = move || {
        let mut json = Vec::with_capacity(USUAL_SIZE);
        serde_json::to_writer(&mut json, &answer).map(|()| json)
    };
    let json = if is_small { write()? } else { tokio::task::spawn_blocking(write).await?? };
    Ok(([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], json)
        .into_response())
}

/// The built-in rulebooks, with their moves and inputs.
#[utoipa::path(get, path = "/api/v1/rulebooks", tag = "stateless", security(()),
    responses((status = OK, body = Shelf)))]
async fn rulebooks(State(app): State<Arc<App>>) -> Result<Json<Answer>> {
    app.games.engines.answer(Request::new(Verb::List, "")).await.map(Json)
}

/// Says that the server is alive.
#[utoipa::path(get, path = "/healthz", tag = "stateless", security(()),
    responses((status = OK, body = String)))]
async fn alive() -> &'static str {
    "ok\n"
}

/// Lets other sites call, and holds each other machine to a rate.
pub async fn welcome(
    State(app): State<Arc<App>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: axum::extract::Request,
    next: Next,
) -> Response {
    let address = peer.ip().to_canonical();
    let admitted =
        if address.is_loopback() { Ok(()) } else { app.calls.admit(address, Instant::now()) };
    let mut response = match admitted {
        Err(failure) => failure.into_response(),
        Ok(()) if request.method() == Method::OPTIONS => {
            let allowed = [
                (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST"),
                (header::ACCESS_CONTROL_ALLOW_HEADERS, "content-type"),
                (header::ACCESS_CONTROL_MAX_AGE, "86400"),
            ];
            (StatusCode::NO_CONTENT, allowed).into_response()
        }
        Ok(()) => next.run(request).await,
    };
    response
        .headers_mut()
        .insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    response
}
