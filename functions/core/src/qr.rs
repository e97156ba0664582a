//! A link as a QR code.

use parlor_platform::{Error, Result};
use qrcode::{Color, EcLevel};
use serde::Serialize;
use utoipa::ToSchema;

/// A QR code, for the client to draw.
#[derive(Serialize, ToSchema)]
pub struct QrCode {
    /// What it encodes.
    url: String,
    /// From the top, with `1` for a dark module and `0` for a light one. Draw a light margin of four.
    rows: Vec<String>,
}

impl QrCode {
    /// The code that opens `url`.
    pub fn of(url: String) -> Result<Self> {
        let code = qrcode::QrCode::with_error_correction_level(&url, EcLevel::M);
        let code = code.map_err(Error::internal)?;
        let digits = |row: &[Color]| row.iter().map(|module| module.select('1', '0')).collect();
        let rows = code.to_colors().chunks(code.width()).map(digits).collect();
        Ok(Self { url, rows })
    }
}
