use rand::SeedableRng;
use rand::rngs::StdRng;

use super::*;

#[test]
fn the_uid_that_sorts_first_starts() {
    let puzzle = puzzle(END);

    assert_eq!(puzzle.player(Seat::First).as_str(), "ana");
    assert_eq!(puzzle.current(), Some(Seat::First));
    assert_eq!(puzzle.seat_of(&PlayerId::new("ben")), Some(Seat::Second));
    assert_eq!(puzzle.seat_of(&PlayerId::new("eve")), None);
    assert!(puzzle.cards().all(|card| card.face.is_none()));
}

#[test]
fn a_shuffle_deals_eight_pairs_and_favours_no_place() {
    let mut rng = StdRng::seed_from_u64(4);
    let mut twin_of_first_card = [0; CARDS];
    for _ in 0..15_000 {
        let deck = Deck::shuffled(&mut rng);
        let faces: Vec<u8> = Position::all().map(|at| deck.face(at).into()).collect();
        twin_of_first_card[faces.iter().rposition(|face| *face == faces[0]).unwrap()] += 1;
        assert_eq!(Deck::arranged(faces.try_into().unwrap()), Some(deck));
    }
    // 1,000 expected in each place, with a standard deviation of 31.
    assert!(twin_of_first_card[1..].iter().all(|count| (870..1130).contains(count)));
}

#[test]
fn an_arranged_deck_must_be_made_of_known_pairs() {
    assert_eq!(Deck::arranged([0; CARDS]), None);
    assert_eq!(Deck::arranged(std::array::from_fn(|index| 100 + index as u8 / 2)), None);
}

#[test]
fn no_two_faces_look_alike() {
    let faces = (0..=u8::MAX).filter_map(|index| Face::try_from(index).ok());
    let mut emoji: Vec<_> = faces.map(Face::emoji).collect();
    let count = emoji.len();
    emoji.sort_unstable();
    emoji.dedup();
    assert_eq!(emoji.len(), count);
}

#[test]
fn ids_have_one_spelling() {
    assert_eq!("puzzle_2026-02-14".parse(), Ok(PuzzleId::on(hour(0))));
    for id in ["", "2026-02-14", "puzzle_2026-2-14", "puzzle_2026-02-30", "puzzle_+12026-02-14"] {
        assert_eq!(id.parse::<PuzzleId>(), Err(BadPuzzleId), "{id}");
    }
    assert!(Position::all().all(|at| Position::of_card(&at.to_string()) == Some(at)));
    for id in ["", "3", "card_16", "card_03", "card_+3", "card_-1", "card_999"] {
        assert_eq!(Position::of_card(id), None, "{id}");
    }
}

#[test]
fn a_puzzle_can_be_dealt_within_a_day_of_its_date() {
    let allowed = [-48, -24, 0, 24, 48].map(|h| PuzzleId::on(hour(h)).can_be_dealt(hour(0)));
    assert_eq!(allowed, [false, true, true, true, false]);
}

#[test]
fn the_puzzles_in_play_run_from_one_dealt_a_day_late_to_tomorrows() {
    let ids: Vec<_> = PuzzleId::in_play(hour(7 * 24 - 1)).collect();

    assert_eq!(ids, (-1..=8).map(|day| PuzzleId::on(hour(24 * day))).collect::<Vec<_>>());
}
