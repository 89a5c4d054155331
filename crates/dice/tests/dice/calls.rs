//! Advice at tables with calza, 劈 and calls out of turn.

use dice::{Action, Advice, AdviceOptions, Choice, Game, Model};

use crate::{assert_near, assert_refused, table};

fn ask(
    game: &Game,
    model: Model,
    hand: &str,
    bids: &str,
    seat: Option<usize>,
    full_cup: usize,
) -> Result<Advice, dice::Error> {
    let (round, mut options) = (game.parse_round(bids)?, AdviceOptions::default());
    options.model = model;
    let seat = seat.unwrap_or(game.turn(&round));
    game.adviser(&options)?.advise_at(dice::policy::InfoSet {
        game,
        round: &round,
        seat,
        hand: &game.parse_hand(seat, hand)?,
        full_cup,
    })
}

fn choice(advice: &Advice, action: Action) -> &Choice {
    advice.options.iter().find(|choice| choice.action == action).unwrap()
}

#[test]
fn calza_pays_a_die_or_wins_one_back() {
    let game = table("preset = 'perudo'; calza = true", &[1, 1, 2]);
    let calza = |full_cup| {
        choice(&ask(&game, Model::Odds, "44", "1x4 2x4", None, full_cup).unwrap(), Action::Calza)
            .clone()
    };
    // It is exact if neither of the other two dice is a four or a one.
    assert_near(calza(5).probability, 4.0 / 9.0, 1e-12);
    assert_near(calza(5).pays.unwrap(), 5.0 / 9.0 - 4.0 / 9.0, 1e-12);
    assert_near(calza(2).pays.unwrap(), 5.0 / 9.0, 1e-12);
    assert_near(calza(5).cost.unwrap(), 5.0 / 9.0 + 4.0 / 9.0 * (-1.0 + 2.0 / 3.0), 1e-12);

    // Every die must be a six for this to be true, and then it is exact.
    let game = table("preset = 'plain'; calza = true", &[1, 2]);
    let advice = ask(&game, Model::Bayes, "66", "3x6", None, 5).unwrap();
    assert_near(
        choice(&advice, Action::Calza).probability + choice(&advice, Action::Challenge).probability,
        1.0,
        1e-9,
    );
}

#[test]
fn a_sure_thing_is_doubled_and_a_lost_cause_given_up() {
    let game = table("pi = true; penalty = 'drink'", &[5, 5]);
    for model in [Model::Bayes, Model::Odds, Model::Threshold] {
        let best = |hand, bids| ask(&game, model, hand, bids, None, 5).unwrap().action;
        assert_eq!(best("23344", "6x5"), Action::Pi);
        assert_eq!(best("55551", "4x5 pi"), Action::Fanpi);
        assert_eq!(best("23344", "6x5 pi"), Action::GiveIn);
        assert_eq!(best("55551", "4x5 pi fanpi fanpi"), Action::Open);
        assert!(best("55551", "2x5").bid().is_some());
    }
    let lost = ask(&game, Model::Bayes, "23344", "6x5 pi fanpi fanpi", None, 5).unwrap();
    assert_near(choice(&lost, Action::GiveIn).pays.unwrap(), 4.0, 1e-9);
    assert_near(choice(&lost, Action::Open).pays.unwrap(), 8.0, 1e-9);
}

#[test]
fn the_options_are_the_legal_actions_in_order_of_cost() {
    let game = table("pi = true; calza = true; out_of_turn = true", &[2, 3, 2]);
    for bids in ["", "1x2", "2x4 4x4", "2x4 4x4 7x6", "3x4 pi", "3x4 pi fanpi"] {
        let mut referee = dice::Referee::deal(&game, 3);
        for action in bids.split_whitespace() {
            referee.act(action.parse().unwrap()).unwrap();
        }
        for (seat, hand) in referee.hands().iter().enumerate() {
            let (mut legal, advice) = (
                referee.actions_of(seat),
                ask(&game, Model::Bayes, &hand.to_string(), bids, Some(seat), 3),
            );
            if legal.is_empty() {
                assert_refused(advice, "nothing to say");
                continue;
            }
            let options = advice.unwrap().options;
            let mut listed: Vec<Action> = options.iter().map(|choice| choice.action).collect();
            listed.sort();
            legal.sort();
            assert_eq!(listed, legal, "{bids}");
            assert!(
                options.is_sorted_by(|a, b| a.cost.unwrap() <= b.cost.unwrap() + 1e-9),
                "{options:?}"
            );
            assert_near(options.iter().map(|choice| choice.mix.unwrap()).sum(), 1.0, 1e-9);
        }
    }
}
