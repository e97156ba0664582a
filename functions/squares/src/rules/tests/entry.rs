use super::*;

#[test]
fn a_selection_is_distinct_squares_on_the_grid() {
    let seven = SquareIndex::new(7).unwrap();

    assert_eq!(Selection::new([]), Err(SelectionError::Empty));
    assert_eq!(Selection::new([-1]), Err(SelectionError::OffTheGrid(-1)));
    assert_eq!(Selection::new([100]), Err(SelectionError::OffTheGrid(100)));
    assert_eq!(Selection::new([256]), Err(SelectionError::OffTheGrid(256)));
    assert_eq!(Selection::new([7, 3, 7]), Err(SelectionError::Repeated(seven)));
    assert_eq!(Selection::new([9, 0]), Selection::new([0, 9]));
}

#[test]
fn an_entry_with_one_taken_square_buys_none() {
    let mut board = open(priced(100), 1);
    buy(&mut board, &buyer("ada"), [5]).unwrap();
    let before = board.clone();

    let taken = Err(EntryError::Taken(vec![SquareIndex::new(5).unwrap()]));
    assert_eq!(buy(&mut board, &buyer("bob"), [4, 5, 6]), taken);
    assert_eq!(buy(&mut board, &buyer("ada"), [5, 6]), taken);
    assert_eq!(board, before);
}

#[test]
fn an_entry_sent_again_costs_nothing_even_after_the_board_fills() {
    let mut board = full(priced(100), 2, 1);
    let before = board.clone();
    let broke = Buyer { balance: Cents::ZERO, ..buyer(0) };

    assert_eq!(buy(&mut board, &broke, [0, 2]), Ok(Entered::Already));
    assert_eq!(buy(&mut board, &buyer("late"), [0]), Err(EntryError::Full));
    assert_eq!(board, before);
}

#[test]
fn a_buyer_needs_the_whole_fee() {
    let mut board = open(priced(100), 1);
    let ada = Buyer { balance: Cents::new(200), ..buyer("ada") };

    assert!(matches!(buy(&mut board, &ada, 0..3), Err(EntryError::Wallet(_))));
    assert_eq!(buy(&mut board, &ada, 0..2), Ok(Entered::Now));
    assert_eq!(board.held(), Cents::new(200));
}

#[test]
fn selling_stops_at_the_start_time_or_when_the_game_goes_live() {
    let mut board = open(priced(100), 1);
    let mut enter =
        |game: &Game, now| board.enter(&buyer("ada"), &Selection::new([1]).unwrap(), game, now);
    let after = |report: Report| {
        let mut game = upcoming();
        game.report(&report, Source::Operator, at(5)).unwrap();
        game
    };

    assert_eq!(enter(&upcoming(), at(KICK_OFF)), Err(EntryError::GameStarted));
    assert_eq!(enter(&after(live(0, &[], &[])), at(6)), Err(EntryError::GameStarted));
    assert_eq!(
        enter(&after(notice(GameStatus::Cancelled, None)), at(6)),
        Err(EntryError::GameCancelled)
    );
    assert_eq!(enter(&after(notice(GameStatus::Postponed, None)), at(KICK_OFF)), Ok(Entered::Now));
}

#[test]
fn a_free_board_gives_one_square_each_and_takes_guests_only_if_it_says_so() {
    let guest = Buyer { is_guest: true, ..buyer("guest") };
    let mut board = open(Offer::default(), 1);

    assert_eq!(buy(&mut board, &guest, [0]), Err(EntryError::GuestsNotAllowed));
    assert_eq!(buy(&mut board, &buyer("ada"), [0, 1]), Err(EntryError::FreeBoardLimit));
    assert_eq!(buy(&mut board, &buyer("ada"), [0]), Ok(Entered::Now));
    assert_eq!(buy(&mut board, &buyer("ada"), [1]), Err(EntryError::FreeBoardLimit));
    assert_eq!(board.movements(), []);

    let mut welcoming = open(Offer { guests_allowed: true, ..Offer::default() }, 1);
    assert_eq!(buy(&mut welcoming, &guest, [0]), Ok(Entered::Now));
    assert_eq!(buy(&mut open(priced(1), 1), &guest, [0]), Ok(Entered::Now));
}

#[test]
fn terms_that_do_not_add_up_are_refused() {
    let refusal = |offer| Terms::new(offer).unwrap_err();

    assert_eq!(
        refusal(Offer { payout_bps: [2500, 2500, 2500, 2499], ..priced(1) }),
        TermsError::Shares(9999)
    );
    assert_eq!(
        refusal(Offer { payout_bps: [-1, i64::MAX, 0, 0], ..priced(1) }),
        TermsError::Share(Period::Q1, -1)
    );
    assert_eq!(refusal(Offer { rake_bps: 10_001, ..priced(1) }), TermsError::Rake(10_001));
    assert_eq!(refusal(priced(u64::MAX)), TermsError::TooLarge);
    assert_eq!(refusal(Offer { prize: Cents::new(1), ..priced(1) }), TermsError::PrizeOnPaidBoard);
    assert_eq!(refusal(Offer { rake_bps: 1, ..priced(0) }), TermsError::RakeOnFreeBoard);
    assert_eq!(refusal(Offer { auto_renew: true, ..priced(0) }), TermsError::FreeBoardRenews);
}
