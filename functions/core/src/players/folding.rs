//! What is left of a name when it is compared with another.

use icu_normalizer::DecomposingNormalizer;
use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup},
};
use unicode_security::skeleton;

/// One character can decompose into 18, and an index key has room for only so many.
const MOST_BYTES: usize = 200;
/// The empty Braille cell and the null notehead, which Unicode classes as ordinary symbols.
const BLANK_SYMBOLS: [char; 2] = ['\u{2800}', '\u{1d159}'];

/// The text that a search compares: its words, without case or accents. The index holds it, so a
/// change here needs a new backfill.
pub(super) fn fold(text: &str) -> String {
    let is_accent = |c: char| category(c) == GeneralCategory::NonspacingMark;
    let lower_case = decomposed(text).flat_map(char::to_lowercase);
    let mut letters = String::new();
    for letter in lower_case.filter(|&c| !is_accent(c) && !is_ignorable(c)) {
        match plain(letter) {
            Some(plain) => letters.push_str(plain),
            None => letters.push(letter),
        }
    }
    let mut folded = letters.split_whitespace().collect::<Vec<_>>().join(" ");
    folded.truncate(folded.floor_char_boundary(MOST_BYTES));
    folded
}

/// Whether `name` could be taken for `other`, by Unicode's table of confusable characters.
pub(super) fn looks_like(name: &str, other: &str) -> bool {
    let letters = |text: &str| -> String { decomposed(text).filter(|&c| is_visible(c)).collect() };
    let shape = |text: &str| letters(&skeleton(text).collect::<String>());
    let name = letters(name);
    let other = shape(&other.to_lowercase());
    // The table tells cases apart: a capital I passes for an l, and a capital L does not.
    [shape(&name), name].iter().any(|name| shape(&name.to_lowercase()) == other)
}

/// Whether a character draws something when it stands alone. One that Unicode has yet to assign
/// counts, since it may be a new emoji.
pub(super) fn is_visible(c: char) -> bool {
    let draws_nothing = GeneralCategoryGroup::Separator
        .union(GeneralCategoryGroup::Mark)
        .union(GeneralCategoryGroup::Format);
    !draws_nothing.contains(category(c)) && !is_ignorable(c) && !BLANK_SYMBOLS.contains(&c)
}

fn decomposed(text: &str) -> impl Iterator<Item = char> {
    DecomposingNormalizer::new_nfkd().normalize_iter(text.chars())
}

fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}

fn is_ignorable(c: char) -> bool {
    CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

/// How people type the letters that Unicode does not decompose.
fn plain(letter: char) -> Option<&'static str> {
    Some(match letter {
        'æ' => "ae",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ı' => "i",
        'ł' => "l",
        'ø' => "o",
        'œ' => "oe",
        'ß' => "ss",
        'þ' => "th",
        'ς' => "σ",
        '’' => "'",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_accents_and_hidden_characters_make_no_difference() {
        for (name, typed) in [
            ("ZOË", "zoe"),
            ("Zoe\u{308}", "zoë"),
            ("Łukasz  Søren", "lukasz soren"),
            ("İpek", "ıpek"),
            ("Straße", "STRASSE"),
            ("ΟΔΥΣΣΕΎΣ", "οδυσσευς"),
            ("B\u{200b}ａ𝐝", "bad"),
        ] {
            assert_eq!(fold(name), fold(typed));
        }
        assert_ne!(fold("李"), fold("季"));
    }

    #[test]
    fn the_longest_name_fits_an_index_key() {
        assert!(fold(&"\u{fdfa}".repeat(50)).len() <= MOST_BYTES);
    }
}
