//! Numbers and money, as people and spreadsheets write them. What has two meanings is refused.

use clap::ValueEnum;
use parlor_core::players::HIGHEST_IMPORTED_RATING;
use parlor_rules::{money::Cents, rating::FLOOR};

use super::{
    fault::{Problem, shortened},
    row::Value,
};

/// What a sum of doubles, such as 0.1 + 0.2, may be off by.
const NOISE_IN_CENTS: f64 = 1e-4;
const SAY_THE_UNIT: &str = "Pass --balance-unit dollars or --balance-unit cents";
const SAY_THE_MARK: &str = "Pass --decimal-mark point or --decimal-mark comma";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Unit {
    Cents,
    #[value(alias = "usd")]
    Dollars,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

type Mark = Option<DecimalMark>;
type Fits<'a> = &'a dyn Fn(&f64) -> bool;

/// A whole number up to `most`. `1,620` can be only one, and `1.000` could be two.
pub(super) fn whole(value: &Value, most: u64, mark: Mark) -> Result<u64, Problem> {
    let fits = |it: &f64| it.fract() == 0.0 && (0.0..=most as f64).contains(it);
    let what = format!("a whole number from 0 to {most}");
    only(value, mark, &what, &fits).map(|it| it as u64)
}

/// A rating, which may have a fraction.
pub(super) fn rating(value: &Value, mark: Mark) -> Result<f64, Problem> {
    let fits = |it: &f64| (FLOOR..=HIGHEST_IMPORTED_RATING).contains(&(it.round() as u32));
    only(value, mark, &format!("a number from {FLOOR} to {HIGHEST_IMPORTED_RATING}"), &fits)
}

/// An amount in cents. Its unit is the `unit` of its field or flag, or a dollar sign of its own.
pub(super) fn cents(value: &Value, unit: Option<Unit>, mark: Mark) -> Result<u64, Problem> {
    let text = value.content();
    let without = |sign| text.trim().strip_prefix(sign).or(text.trim().strip_suffix(sign));
    let dollars =
        ["$", "US$", "USD"].into_iter().find_map(without).map(|it| Value::Cell(it.into()));
    let amount = dollars.as_ref().unwrap_or(value);
    let number = only(amount, mark, "an amount of 0 or more", &|it| *it >= 0.0)?;
    let cents = match (unit, dollars) {
        (Some(Unit::Cents), Some(_)) => return Err(value.must_be("in cents")),
        (Some(Unit::Dollars), _) | (None, Some(_)) => number * 100.0,
        (Some(Unit::Cents), None) => number,
        (None, None) if number == 0.0 => number,
        (None, None) => {
            let problem = format!("is ambiguous: {} has no unit", shortened(value.raw()));
            return Err(Problem::fixed_by(problem, SAY_THE_UNIT));
        }
    };
    if cents > Cents::LIMIT.get() as f64 {
        Err(value.must_be(&format!("at most {}", Cents::LIMIT)))
    } else if (cents - cents.round()).abs() > NOISE_IN_CENTS {
        Err(value.must_be("a whole number of cents"))
    } else {
        Ok(cents.round() as u64)
    }
}

/// The one number that a value can be and that `fits`. One that is no text follows JSON's rules.
fn only(value: &Value, mark: Mark, what: &str, fits: Fits) -> Result<f64, Problem> {
    let marks = mark.as_ref().map_or(DecimalMark::value_variants(), std::slice::from_ref);
    let read = |&mark| value.text().map_or(value.raw().parse().ok(), |it| written_with(&it, mark));
    match marks.iter().filter_map(read).filter(fits).collect::<Vec<_>>()[..] {
        [one, other] if one != other => {
            let text = format!("is ambiguous: {} is {one} or {other}", shortened(value.raw()));
            Err(Problem::fixed_by(text, SAY_THE_MARK))
        }
        [number, ..] => Ok(number),
        [] => Err(value.must_be(what)),
    }
}

/// The number, where decimals follow `mark` and anything else can only set off thousands.
fn written_with(text: &str, mark: DecimalMark) -> Option<f64> {
    let (mark, other) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let (whole, decimals) = text.trim().split_once(mark).unwrap_or((text.trim(), ""));
    let groups: Vec<_> = whole.split([other, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let starts_well = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
    let is_sound = groups[1..].iter().all(|group| starts_well && group.len() == 3);
    let point = if text.contains(mark) { "." } else { "" };
    format!("{}{point}{decimals}", groups.concat()).parse().ok().filter(|_| is_sound)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(text: &str) -> Value {
        Value::Cell(text.to_owned())
    }

    fn json(text: &str) -> Value {
        Value::Json(text.to_owned())
    }

    #[test]
    fn a_rating_is_read_wherever_it_has_one_meaning() {
        for text in ["1620", "1620.0", "1620,00", "1,620", "1.620", "1\u{a0}620", "1.62E+03"] {
            assert_eq!(rating(&cell(text), None), Ok(1620.0), "{text}");
        }
        for text in ["16,20", "NaN", "inf", "n/a", "#REF!", "ca. 1620", "-1620", "99"] {
            assert!(rating(&cell(text), None).is_err(), "{text}");
        }
        assert!(rating(&json("1.620"), None).is_err());
        assert_eq!(whole(&cell("1.000"), 5000, None).unwrap_err().fix.unwrap(), SAY_THE_MARK);
    }

    #[test]
    fn dollars_become_exact_cents() {
        for (value, expected) in [
            (cell("12.50"), 1250),
            (cell("12,5"), 1250),
            (cell("$1,234.56"), 123_456),
            (cell("1.234,56 USD"), 123_456),
            (cell("1,000,000"), 100_000_000),
            (cell("0.290"), 29),
            (json("0.30000000000000004"), 30),
            (json("999999999.99"), 99_999_999_999),
        ] {
            assert_eq!(cents(&value, Some(Unit::Dollars), None), Ok(expected), "{}", value.raw());
        }
    }

    #[test]
    fn money_is_never_guessed_or_rounded() {
        let fix = |text, unit| cents(&cell(text), unit, None).unwrap_err().fix;
        assert!(fix("12.50", None).unwrap().contains("--balance-unit"));
        for unit in [Unit::Cents, Unit::Dollars] {
            assert_eq!(fix("12.345", Some(unit)).unwrap(), SAY_THE_MARK);
            for text in ["0.125", "-5", "(5)", "€5", "1e20", "1,25,0", "$"] {
                assert_eq!(fix(text, Some(unit)), None, "{text}");
            }
        }
        assert_eq!(fix("$5", Some(Unit::Cents)), None);
        assert_eq!(cents(&cell("0.00"), None, None), Ok(0));
        assert_eq!(cents(&cell("$1,250"), None, Some(DecimalMark::Point)), Ok(125_000));
        assert_eq!(cents(&cell("$1,250"), None, Some(DecimalMark::Comma)), Ok(125));
    }
}
