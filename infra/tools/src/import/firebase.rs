//! What `firebase auth:export` writes.

use super::{
    fault::Problem,
    row::{Found, Row, Take, Value},
    text::{Line, lines},
};

/// The CSV has no header. Its rows have grown from 28 columns to 52, with more providers at the end.
const COLUMNS: [(usize, &str); 5] =
    [(0, "localId"), (1, "email"), (5, "displayName"), (25, "phoneNumber"), (26, "disabled")];
/// Where each provider has its id for the user.
const PROVIDERS: [usize; 10] = [7, 11, 15, 19, 28, 32, 36, 40, 44, 48];
const CREATED_AT: usize = 23;
const FEWEST: usize = 27;
const SAY_JSON: &str = "The export leaves some commas and quotes bare, so export to a .json file";

pub(super) fn read_csv(text: &str, take: Take) {
    take(Found::Form("the CSV of `firebase auth:export`".to_owned()));
    // A spreadsheet may have saved it again.
    let fits = |&it: &char| lines(text, it, true).next().is_some_and(|it| is_in_place(&it.cells));
    let separator = ";\t".chars().find(fits).unwrap_or(',');
    for line in lines(text, separator, true) {
        let problem = Problem::fixed_by("does not fit the export's columns", SAY_JSON);
        let is_whole = !line.is_unclosed && !line.joins_rows(separator, FEWEST);
        let is_row = is_whole && is_in_place(&line.cells);
        take(if is_row { Found::Row(user(&line)) } else { Found::Fault(problem.at(line.number)) });
    }
}

/// The exporter quotes no photo's address, so a comma in one pushes the time of creation, and the
/// ban after it, to the right.
fn is_in_place(cells: &[String]) -> bool {
    let is_time = |cell: &String| cell.parse::<f64>().is_ok_and(|ms| (1e12..1e13).contains(&ms));
    cells.len() >= FEWEST
        && ["true", "false", ""].contains(&cells[2].to_lowercase().as_str())
        && cells[CREATED_AT..].iter().position(is_time).is_none_or(|nth| nth == 0)
}

fn user(line: &Line) -> Row {
    let cell = |nth: usize| Value::Cell(line.cells.get(nth).cloned().unwrap_or_default());
    let provider = PROVIDERS.into_iter().find(|&nth| !cell(nth).is_blank());
    let columns = COLUMNS.into_iter().chain(provider.map(|nth| (nth, "providerUserInfo")));
    let values = columns.map(|(nth, name)| (name.to_owned(), cell(nth))).collect();
    completed(Row { line: line.number, key: None, values })
}

/// Adds what the export says by leaving it out: a user with no way to sign in is anonymous.
pub(super) fn completed(mut row: Row) -> Row {
    let has = |name| row.values.iter().any(|it| it.0 == name && !it.1.is_blank());
    let is_anonymous = ["email", "phoneNumber", "providerUserInfo"].map(has) == [false; 3];
    if has("localId") && !has("isAnonymous") {
        row.values.push(("isAnonymous".to_owned(), Value::Cell(is_anonymous.to_string())));
    }
    row
}
