//! Parlor's browser app and the JavaScript client's package, embedded so that a binary can serve
//! them. Each of Parlor's games is a Cargo feature, and the app holds only those that are on.

/// The app's page, which loads [`BUNDLE`].
pub const PAGE: &str = include_str!(concat!(env!("OUT_DIR"), "/index.html"));

/// The path of the app's scripts and styles in one file, which changes whenever they do.
pub const BUNDLE: &str = env!("BUNDLE");

/// The path of the script that lets the app open with no network.
pub const SERVICE_WORKER: &str = "/app/service-worker.js";

/// A file of the app.
pub struct Asset {
    /// Its contents.
    pub bytes: &'static [u8],
    /// The same compressed with gzip, if it is kept that way too.
    pub gzipped: Option<&'static [u8]>,
    /// Its media type.
    pub content_type: &'static str,
}

impl Asset {
    /// A JavaScript file.
    pub fn script(bytes: &'static [u8]) -> Self {
        Self::new("text/javascript; charset=utf-8", bytes)
    }

    fn new(content_type: &'static str, bytes: &'static [u8]) -> Self {
        Self { bytes, gzipped: None, content_type }
    }
}

/// The file that a browser asks for by this path.
pub fn asset(path: &str) -> Option<Asset> {
    Some(match path {
        BUNDLE => Asset {
            gzipped: Some(include_bytes!(concat!(env!("OUT_DIR"), "/bundle.js.gz"))),
            ..Asset::script(include_bytes!(concat!(env!("OUT_DIR"), "/bundle.js")))
        },
        SERVICE_WORKER => Asset::script(include_bytes!("app/service-worker.js")),
        "/app/manifest.webmanifest" => {
            Asset::new("application/manifest+json", include_bytes!("app/manifest.webmanifest"))
        }
        "/app/icon-192.png" => Asset::new("image/png", include_bytes!("app/icon-192.png")),
        "/app/icon-512.png" => Asset::new("image/png", include_bytes!("app/icon-512.png")),
        "/app/parlor-client.tgz" => {
            Asset::new("application/gzip", include_bytes!("parlor-client.tgz"))
        }
        #[cfg(feature = "four-in-a-row")]
        "/app/games/four-in-a-row.js" => {
            Asset::script(include_bytes!("app/games/four-in-a-row.js"))
        }
        #[cfg(feature = "goofspiel")]
        "/app/games/goofspiel.js" => Asset::script(include_bytes!("app/games/goofspiel.js")),
        #[cfg(feature = "spades")]
        "/app/games/spades.js" => Asset::script(include_bytes!("app/games/spades.js")),
        _ => return None,
    })
}
