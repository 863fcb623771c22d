//! The HTTP API, and the router that joins it to the pages.

mod connections;
pub mod events;
pub mod extract;
mod games;
mod rolls;
mod stateless;
mod workbench;

use std::sync::Arc;

use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router, middleware};
pub use connections::serve;
use howwell_web::File;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{ContentBuilder, Ref, ResponseBuilder};
use utoipa::{OpenApi, ToSchema};
use utoipa_axum::router::OpenApiRouter;
pub use workbench::PATH as WORKBENCH;

use crate::failure::{Failure, Result};
use crate::game::export::Format;
use crate::{App, pages};

/// Graded rolls and exact odds for tabletop role-playing games, and games shared by a GM and players.
#[derive(OpenApi)]
#[openapi(info(title = "howwell"), security(("token" = [])), components(schemas(Failure, Format)))]
struct Api;

pub fn router(app: Arc<App>) -> Router {
    let (open, open_api) = stateless::routes().split_for_parts();
    let guarded = OpenApiRouter::with_openapi(Api::openapi());
    let (guarded, api) = guarded.merge(games::routes()).merge(rolls::routes()).split_for_parts();
    let api = Arc::new(completed(api.merge_from(open_api)));
    let described = async move || Json(&*api).into_response();
    let open = open
        .route("/api/v1/openapi.json", get(described))
        .merge(workbench::routes())
        .method_not_allowed_fallback(wrong_method)
        .layer(middleware::from_fn_with_state(app.clone(), stateless::welcome));
    guarded
        .merge(pages::routes())
        .method_not_allowed_fallback(wrong_method)
        .merge(open)
        .fallback(async || Failure::missing("there is nothing at this address"))
        .layer(middleware::map_response(guard))
        .with_state(app)
}

/// One of the files that a page loads.
pub fn file(files: Vec<File>, name: &str) -> Result<Response> {
    let found = files.into_iter().find(|file| file.name == name);
    let file = found.ok_or_else(|| Failure::missing("there is no such file"))?;
    Ok(([(header::CONTENT_TYPE, file.media)], file.text).into_response())
}

async fn wrong_method(method: Method) -> Failure {
    let error = howwell::Error::input(format!("this address does not take {method}"));
    Failure::new(StatusCode::METHOD_NOT_ALLOWED, error).hint("/api/v1/openapi.json lists the calls")
}

/// Adds what every call has in common: the engine's types, the token and the error.
fn completed(mut api: utoipa::openapi::OpenApi) -> utoipa::openapi::OpenApi {
    let components = api.components.get_or_insert_default();
    components.schemas.extend(howwell::schema::components().schemas);
    components
        .add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    let body = ContentBuilder::new().schema(Some(Ref::from_schema_name(Failure::name()))).build();
    let failure =
        ResponseBuilder::new().description("Why not").content("application/json", body).build();
    for path in api.paths.paths.values_mut() {
        let calls = [&mut path.get, &mut path.post, &mut path.patch, &mut path.delete];
        for call in calls.into_iter().flatten() {
            call.responses.responses.insert("default".into(), failure.clone().into());
        }
    }
    api
}

/// Pages load only their own scripts and styles, cannot be framed, and tell no site where they are.
async fn guard(mut response: Response) -> Response {
    const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
        connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    let guards = [
        (header::CONTENT_SECURITY_POLICY, const { HeaderValue::from_static(POLICY) }),
        (header::REFERRER_POLICY, HeaderValue::from_static("no-referrer")),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    ];
    for (name, value) in guards {
        response.headers_mut().entry(name).or_insert(value);
    }
    response
}
