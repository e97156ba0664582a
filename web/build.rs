//! Joins the app's core and the parts of the chosen games into one script, named by its hash.

use std::{
    env, fs,
    hash::{DefaultHasher, Hasher},
    io::{self, Write},
    path::PathBuf,
};

use flate2::{Compression, write::GzEncoder};

/// The core comes first. The games appear in the app in this order.
const PARTS: [(&str, bool); 7] = [
    ("core", true),
    ("sudoku", cfg!(feature = "sudoku")),
    ("squares", cfg!(feature = "squares")),
    ("memory", cfg!(feature = "memory")),
    ("four-in-a-row", cfg!(feature = "four-in-a-row")),
    ("goofspiel", cfg!(feature = "goofspiel")),
    ("spades", cfg!(feature = "spades")),
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=app/dist");
    println!("cargo::rerun-if-changed=app/index.html");

    let mut script = Vec::new();
    for (part, _) in PARTS.iter().filter(|(_, is_chosen)| *is_chosen) {
        script.extend(fs::read(format!("app/dist/{part}.js"))?);
    }
    let mut hasher = DefaultHasher::new();
    hasher.write(&script);
    let path = format!("/app/dist/parlor-{:016x}.js", hasher.finish());
    println!("cargo::rustc-env=BUNDLE={path}");

    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&script)?;
    let page = fs::read_to_string("app/index.html")?.replace("/app/dist/parlor-HASH.js", &path);

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("bundle.js"), script)?;
    fs::write(out.join("bundle.js.gz"), gzip.finish()?)?;
    fs::write(out.join("index.html"), page)
}
