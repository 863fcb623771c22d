//! The address to put in a link, so that it works for whoever is given it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::Uri;

pub struct Reach {
    /// Such as `http://192.168.1.20:4690`.
    pub origin: String,
    /// Whether the server listens beyond this machine.
    pub shared: bool,
}

impl Reach {
    pub fn new(host: &str, bound: SocketAddr) -> Self {
        let interfaces = || if_addrs::get_if_addrs().unwrap_or_default();
        let running = || interfaces().into_iter().filter(|it| it.is_oper_up()).map(|it| it.ip());
        Self::among(host, bound, || running().collect())
    }

    fn among(host: &str, bound: SocketAddr, own: impl Fn() -> Vec<IpAddr>) -> Self {
        let (address, port) = (bound.ip(), bound.port());
        let named = match address {
            _ if address.is_unspecified() => SocketAddr::new(likeliest(own()), port).to_string(),
            _ if host.parse::<IpAddr>().is_ok() => bound.to_string(),
            _ => format!("{host}:{port}"),
        };
        Self { origin: format!("http://{named}"), shared: !address.is_loopback() }
    }

    /// Where a page was opened, which knows of any proxy, unless only this machine could use it.
    pub fn origin_for<'a>(&'a self, opened_at: &'a str) -> &'a str {
        let uri = opened_at.parse::<Uri>().unwrap_or_default();
        let web = matches!(uri.scheme_str(), Some("http" | "https"));
        if web && !(self.shared && is_local(opened_at)) { opened_at } else { &self.origin }
    }
}

/// Whether a link leads to the machine that it is opened on.
pub fn is_local(link: &str) -> bool {
    let uri = link.parse::<Uri>().unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let own = |address: IpAddr| address.is_loopback() || address.is_unspecified();
    host == "localhost" || host.parse().is_ok_and(own)
}

/// Home networks come first, and the range that containers use comes last.
fn likeliest(own: Vec<IpAddr>) -> IpAddr {
    let rank = |address: &IpAddr| match address {
        IpAddr::V4(v4) if v4.is_loopback() || v4.is_link_local() => None,
        IpAddr::V4(v4) => Some(match v4.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            _ if v4.is_private() => 3,
            _ => 2,
        }),
        IpAddr::V6(_) => None,
    };
    let usable = own.into_iter().filter(|address| rank(address).is_some());
    usable.min_by_key(rank).unwrap_or(Ipv4Addr::LOCALHOST.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reach(host: &str, bound: &str) -> Reach {
        let own =
            || ["127.0.0.1", "172.17.0.1", "192.168.1.20"].map(|it| it.parse().unwrap()).into();
        Reach::among(host, bound.parse().unwrap(), own)
    }

    #[test]
    fn listening_everywhere_gives_links_that_other_devices_can_use() {
        let reach = reach("0.0.0.0", "0.0.0.0:4690");
        assert_eq!(reach.origin, "http://192.168.1.20:4690");
        assert_eq!(reach.origin_for("http://localhost:4690"), "http://192.168.1.20:4690");
        assert_eq!(reach.origin_for("https://dice.example"), "https://dice.example");
    }

    #[test]
    fn a_given_address_or_name_is_kept() {
        assert_eq!(reach("::1", "[::1]:80").origin, "http://[::1]:80");
        assert_eq!(reach("attic.local", "192.168.1.20:80").origin, "http://attic.local:80");
        let loopback = reach("127.0.0.1", "127.0.0.1:80");
        assert!(!loopback.shared);
        assert_eq!(loopback.origin_for("javascript:alert(1)"), "http://127.0.0.1:80");
    }
}
