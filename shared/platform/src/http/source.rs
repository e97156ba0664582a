//! Which address a request came from.

use std::net::IpAddr;

use axum::http::HeaderMap;
use sha2::{Digest, Sha256};

use crate::Context;

/// The address of the gateway's `peer`, or of the viewer if that peer is the stack's own CloudFront.
pub(super) fn address(ctx: &Context, peer: Option<&str>, headers: &HeaderMap) -> Option<IpAddr> {
    let address = viewer(ctx, headers).or_else(|| peer?.parse().ok())?;
    Some(address.to_canonical())
}

/// The gateway stays open beside a distribution, so anyone can send these headers. Only the secret
/// shows that CloudFront did.
fn viewer(ctx: &Context, headers: &HeaderMap) -> Option<IpAddr> {
    let expected = ctx.setting("ORIGIN_SECRET_HASH")?;
    let given = hex::encode(Sha256::digest(headers.get("x-origin-secret")?));
    if !given.eq_ignore_ascii_case(expected) {
        return None;
    }
    let with_port = headers.get("cloudfront-viewer-address")?.to_str().ok()?;
    let (address, _port) = with_port.rsplit_once(':')?;
    address.trim_matches(['[', ']']).parse().ok()
}
