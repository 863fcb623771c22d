//! Takes connections, as many as there is room for, and drops those that ask for nothing.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};

use crate::limits;

/// Answers for ever. `axum::serve` would wait for a request's headers for ever too.
pub async fn serve(mut listener: TcpListener, router: Router) {
    let mut room = Room::new(most_connections(), limits::MACHINE_CONNECTIONS);
    loop {
        let (stream, peer) = Listener::accept(&mut listener).await;
        let Some(place) = room.admit(peer.ip().to_canonical()) else { continue };
        let conversation = converse(stream, peer, router.clone(), limits::ARRIVAL_TIME);
        tokio::spawn(async move {
            conversation.await;
            drop(place);
        });
    }
}

/// Each connection is an open file, of which a system may allow as few as 256 until asked for more.
fn most_connections() -> usize {
    const FOR_THE_DATABASE: u64 = 64;
    let wanted = limits::CONNECTIONS + FOR_THE_DATABASE;
    let allowed = rlimit::increase_nofile_limit(wanted).unwrap_or(wanted).min(wanted);
    allowed.saturating_sub(FOR_THE_DATABASE).max(allowed / 2) as usize
}

async fn converse(stream: TcpStream, peer: SocketAddr, router: Router, patience: Duration) {
    let _ = stream.set_nodelay(true);
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    // A connection that fails has nobody left to tell.
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
}

/// Counts open connections by the places that they hold, so that no one machine takes them all.
struct Room {
    most: usize,
    most_each: usize,
    places: HashMap<IpAddr, Arc<()>>,
}

impl Room {
    fn new(most: usize, most_each: usize) -> Self {
        Self { most, most_each, places: HashMap::new() }
    }

    /// This machine may take more than its share, since a proxy on it speaks for everyone.
    fn admit(&mut self, machine: IpAddr) -> Option<Arc<()>> {
        let held = |place: &Arc<()>| Arc::strong_count(place) - 1;
        self.places.retain(|_, place| held(place) > 0);
        let is_full = self.places.values().map(held).sum::<usize>() >= self.most;
        let place = self.places.entry(machine).or_default();
        let has_its_share = held(place) >= self.most_each && !machine.is_loopback();
        (!is_full && !has_its_share).then(|| place.clone())
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn each_machine_has_a_share_of_the_room_and_a_place_is_freed_when_dropped() {
        let mut room = Room::new(7, 2);
        let mut crowd = |machine: &str| -> Vec<_> {
            (0..4).filter_map(|_| room.admit(machine.parse().unwrap())).collect()
        };
        let (one, own, other) = (crowd("192.0.2.1"), crowd("127.0.0.1"), crowd("192.0.2.2"));
        assert_eq!([one.len(), own.len(), other.len()], [2, 4, 1]);
        drop(one);
        assert_eq!(crowd("192.0.2.3").len(), 2);
    }

    #[tokio::test]
    async fn a_request_whose_headers_never_end_is_dropped() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        client.write_all(b"GET / HTTP/1.1\r\nhost: ").unwrap();
        let (stream, peer) = listener.accept().await.unwrap();
        converse(stream, peer, Router::new(), Duration::from_millis(1)).await;
        assert_eq!(client.read(&mut [0]).unwrap_or(0), 0);
    }
}
