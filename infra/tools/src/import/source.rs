//! From a file's bytes to its rows.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{
    fields::{Format, Reading},
    firebase, json,
    row::Take,
    table,
};

/// Hands each thing in the file to `take`. The file's name says nothing about its format.
pub(super) fn read(path: &Path, reading: &Reading, take: Take) -> Result<()> {
    let file = File::open(path)?;
    ensure!(file.metadata()?.len() <= 2 << 30, "it is over 2 GB. Import it in parts");
    let mut bytes = Vec::new();
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.utf8_passthru(true).strip_bom(true).build(file).read_to_end(&mut bytes)?;
    let mut text = String::from_utf8(bytes).map_err(|error| {
        let lines = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&it| it == b'\n');
        anyhow!("line {} is not in UTF-8. Save the file as CSV or JSON in UTF-8", lines.count())
    })? + "\n";
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // A table's title may start with a bracket too.
    let start = text.trim_start();
    let inside = start.strip_prefix('[').unwrap_or(start).trim_start();
    let is_json = inside.is_empty() || inside.starts_with(['{', ']']);
    ensure!(is_json || reading.records.is_none(), "--records is for JSON, and line 1 is not");
    match reading.format {
        None | Some(Format::FirebaseAuth) if is_json => json::read(&text, reading, take)?,
        Some(Format::FirebaseAuth) => firebase::read_csv(&text, take),
        _ => table::read(&text, reading, take)?,
    }
    Ok(())
}
