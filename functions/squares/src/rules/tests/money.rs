//! No sequence of commands loses, makes or strands a cent.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

#[derive(Clone, Debug)]
enum Command {
    Buy { player: u8, from: i64, count: i64 },
    Report(Report, Source),
    Wait(i64),
    CancelBoard,
    Settle,
}

fn offers() -> impl Strategy<Value = Offer> {
    let price = prop_oneof![1..1000u64, Just(Cents::LIMIT.get())];
    (price, 0..=10_000i64, [0..=10_000i64, 0..=10_000, 0..=10_000], any::<bool>()).prop_map(
        |(price, rake_bps, mut cuts, pay_reversed)| {
            cuts.sort();
            let payout_bps = [cuts[0], cuts[1] - cuts[0], cuts[2] - cuts[1], 10_000 - cuts[2]];
            Offer { rake_bps, payout_bps, pay_reversed, ..priced(price) }
        },
    )
}

fn commands() -> impl Strategy<Value = Command> {
    let points = || vec(0..30i64, 5);
    let report = prop_oneof![
        6 => (0..5i64, points(), points()).prop_map(|(done, home, away)| live(done, &home, &away)),
        3 => (points(), points()).prop_map(|(home, away)| finished(&home, &away)),
        1 => Just(notice(GameStatus::Cancelled, None)),
        1 => Just(notice(GameStatus::Postponed, None)),
        1 => (0..9000i64).prop_map(|start| notice(GameStatus::Scheduled, Some(start))),
    ];
    let source = prop_oneof![Just(Source::Operator), Just(Source::Posted), Just(Source::Polled)];
    prop_oneof![
        8 => (0..5u8, 0..100i64, 1..9i64).prop_map(|(player, from, count)| Command::Buy { player, from, count }),
        10 => (report, source).prop_map(|(report, source)| Command::Report(report, source)),
        10 => (0..400i64).prop_map(Command::Wait),
        10 => Just(Command::Settle),
        1 => Just(Command::CancelBoard),
    ]
}

fn paid_in(board: &Board) -> i64 {
    -board.movements().iter().map(|movement| movement.change).sum::<i64>()
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        cases: 500,
        ..Config::default()
    })]

    #[test]
    fn a_board_always_holds_what_came_in_less_what_went_out(
        offer in offers(),
        sold in prop_oneof![0..100i64, Just(100)],
        owners in 1..=100i64,
        commands in vec(commands(), 0..40),
    ) {
        let (mut board, mut game, mut now) = (open(offer, 1), upcoming(), 1);
        for index in 0..sold {
            buy(&mut board, &buyer(index % owners), [index]).unwrap();
        }
        let run_out = [Command::Wait(9 * 24 * 3600)].into_iter().chain(vec![Command::Settle; 4]);

        for command in commands.into_iter().chain(run_out) {
            let (earlier, official) = (board.movements(), Period::ALL.map(|p| game.official(p)));
            match command {
                Command::Buy { player, from, count } => {
                    let selection = Selection::new(from..(from + count).min(100)).unwrap();
                    let _ = board.enter(&buyer(player), &selection, &game, at(now));
                }
                Command::Report(report, source) => drop(game.report(&report, source, at(now))),
                Command::Wait(seconds) => now += seconds,
                Command::CancelBoard => drop(board.cancel(at(now))),
                Command::Settle => drop(board.settle(&game, at(now)).unwrap()),
            }
            game.advance(at(now));

            prop_assert!(board.movements().starts_with(&earlier));
            prop_assert_eq!(paid_in(&board), board.held().signed() + board.rake_taken().signed());
            prop_assert!(game.next_deadline().is_none_or(|deadline| deadline > at(now)));
            for (period, score) in Period::ALL.into_iter().zip(official) {
                prop_assert!(score.is_none() || score == game.official(period));
            }
        }

        prop_assert!(board.status().is_settled());
        prop_assert_eq!(board.held(), Cents::ZERO);
        let packed = postcard::to_stdvec(&board).unwrap();
        prop_assert_eq!(&postcard::from_bytes::<Board>(&packed).unwrap(), &board);
        let stored = serde_json::to_string(&(&board, &game)).unwrap();
        prop_assert_eq!(serde_json::from_str::<(Board, Game)>(&stored).unwrap(), (board, game));
    }
}

#[test]
fn a_wallet_stays_between_zero_and_its_ceiling() {
    let mut wallet = Wallet::default();
    wallet.post(500).unwrap();

    assert!(matches!(wallet.post(-501), Err(WalletError::Insufficient { .. })));
    assert!(matches!(wallet.post(i64::MIN), Err(WalletError::Insufficient { .. })));
    assert_eq!(wallet.post(i64::MAX), Err(WalletError::Overflow));
    wallet.post(-500).unwrap();
    assert_eq!(wallet, Wallet { balance: Cents::ZERO, lines: 2 });
}
