//! Every cell of a table is accounted for, or the table is refused with a way out.

use zerosum::{Error, LabelledGame, ReadOptions};

use crate::tables::{assert_refused, exact_value, payoffs, read};

/// The games that the text gives, with no setting, or else by following each piece of advice.
pub fn readings(text: &str, options: &ReadOptions) -> Vec<Vec<Vec<f64>>> {
    let problem = match LabelledGame::parse(text, options) {
        Ok(game) => return vec![payoffs(&game)],
        Err(Error::Unreadable { problem, .. }) => problem,
        Err(_) => return Vec::new(),
    };
    let follow = |&(name, value): &(&str, &str)| {
        let mut settings = serde_json::to_value(options).unwrap();
        assert!(settings[name].is_null(), "{text:?} asks for {name} twice");
        settings[name] = match value {
            "yes" | "no" => (value == "yes").into(),
            _ => value.into(),
        };
        readings(text, &serde_json::from_value(settings).unwrap())
    };
    problem.settings().iter().filter(|(_, value)| !value.is_empty()).flat_map(follow).collect()
}

fn skipped(text: &str) -> Vec<String> {
    read(text).labels.skipped.iter().map(|part| format!("{}: {}", part.kind, part.text)).collect()
}

#[test]
fn many_layouts_give_one_game() {
    for text in [
        "        dive left   dive right   Row min\nfar left    5          2           2\n\
         stay        3          4           3\nCol max     5          4",
        ",a,b,Total\nx,5,2,7\ny,3,4,7\nTotal,8,6,14",
        ",Mean,a,b\nx,3.5,5,2\ny,3.5,3,4",
        ",甲,乙,行最小值\n一,5,2,2\n二,3,4,3\n列最大值,5,4,",
        ",peace,Total war\nx,5,2\ny,3,4",
        ",Ann,Max\nAnn,5,2\nMax,3,4",
        "Plan 1   5   2\nPlan 2   3   4",
        "    left  right\n10     5      2\n20     3      4",
        "defend  left  right\nattack\nhigh       5      2\nlow        3      4",
        "defend left right\nattack\n2 5 2\n4 3 4",
        "bid,5,10\n5,5,2\n10,3,4",
        ",,Player B,\n,,1,2\nPlayer A,1,5,2\n,2,3,4",
        ",1-3,4-6\n1-3,5,2\n4-6,3,4",
        "5, -5   2, -2\n3, -3   4, -4",
        "(5,-5),(2,-2)\n(3,-3),(4,-4)",
        "(5; 5) (2; 8)\n(3; 7) (4; 6)",
        "\tL\tR\nU\t5/-5\t2/-2\nD\t3/-3\t4/-4",
        "5-5,2-8\n3 - 7,4:6",
        "|*a*|__b__|\n|-|-|\n|**5**|`2`|\n|3|4|",
        "a,x,5\nb,x,3\na,y,2\nb,y,4",
        ",row,col,payoff\n0,1,1,5\n1,1,2,2\n2,2,1,3\n3,2,2,4",
        "col_move,row_move,payoff\na,x,5\nb,x,2\na,y,3\nb,y,4",
        ",Min,Max,Mean,up,down\nx,2,5,3.5,5,2\ny,3,4,3.5,3,4",
        "payoff,column,row\n5,1,1\n3,1,2\n2,2,1\n4,2,2",
        "them\u{a0}\u{a0}a\u{a0}\u{a0}b\nme\n2\u{a0}\u{a0}\u{a0}\u{a0}\u{a0}5\u{a0}\u{a0}2\n4     3  4",
        ",gain,gain\ndefend,1,2\nattack,,\n1,5,2\n2,3,4",
        ",name,a,b\n0,x,5,2\n1,y,3,4",
        "   a  b\nx  5  2\ny  3  4\n\n[2 rows x 2 columns]",
        "快攻 控制\n快攻 5 2\n控制 3 4",
        "       a        b\nx   $    5   $    2\ny   $    3   $    4",
        "|x|**5**, \\-5|2, **-2**|\n|y|3, -3|4, -4|",
        ",a,b,Min,Max,Mean\nx,5,2,2,5,3.5\ny,3,4,3,4,3.5",
        "[5, 2]\n[3, 4]",
        "Out[3]:\narray([[5, 2],\n       [3, 4]])",
        ">>> A\n[[np.float64(5.0), np.float64(2.0)], [np.int64(3), 4]]",
        "[[(5, -5), (2, -2)], [(3, -3), (4, -4)]]",
        "# it's 5\" wide\n5,2\n# 9,9\n# a,\"b\n3,4",
    ] {
        assert_eq!(payoffs(&read(text)), [[5.0, 2.0], [3.0, 4.0]], "{text:?}");
    }
    assert_eq!(payoffs(&read("1-1/2,-3/4\n-2-1/4,3")), [[1.5, -0.75], [-2.25, 3.0]]);
    let accounts = ",a,b\nx,\"1,200.00 \",\"(2,300.00)\"\ny, -   ,4.50-";
    assert_eq!(payoffs(&read(accounts)), [[1200.0, -2300.0], [0.0, -4.5]]);
}

#[test]
fn what_is_skipped_is_listed() {
    let text = "# draft\n,a,b,Row min\nx,5,2,2\ny,3,4,3\nSum,8,6,";
    assert_eq!(skipped(text), ["comment: # draft", "row: Sum", "column: Row min"]);
    assert_eq!(read(text).labels.columns.unwrap(), ["a", "b"]);
    assert_eq!(skipped("them  a  b\nme        \n2     6  2\n4     3  9"), ["name: me"]);
}

#[test]
fn a_blank_diagonal_is_an_even_match_if_the_chart_shows_what_that_is_worth() {
    for (text, even) in [
        ("     64%  43%\n36%       59%\n57%  41%", 0.5),
        (",a,b,c\na,x,61.2,44.9\nb,38.1,x,52\nc,55,48.3,x", 50.0),
        (",a,b,c\na,,3,-1\nb,-3,,2\nc,1,-2", 0.0),
        (",a,b\na,-,6-4\nb,4-6,-", 5.0),
        ("     a    b\na  NaN  0.7\nb  0.3  NaN", 0.5),
        (",a,b,c,Average\na,,62%,41%,51.5%\nb,38%,,66%,52%\nc,59%,34%,,46.5%", 0.5),
        ("[[ nan 0.7]\n [0.3  nan]]", 0.5),
        (
            "      快攻  控制  中速\n快攻        62%   41%\n控制  38%         66%\n中速  59%   34%",
            0.5,
        ),
        ("deck,foe,rate\na,b,0.6\na,c,0.3\nb,a,0.4\nb,c,0.5\nc,a,0.7\nc,b,0.5", 0.5),
    ] {
        let game = read(text);
        assert!(game.game.payoffs().diag().iter().all(|&payoff| payoff == even), "{text:?}");
        assert!(game.labels.notes.iter().any(|note| note.contains("diagonal")), "{text:?}");
    }
    assert_eq!(exact_value(",a,b,c\na,,0.1,0.6\nb,0.7,,0.3\nc,0.2,0.5,"), "2/5");
}

const CHART: [[f64; 3]; 3] = [[0.5, 0.6, 0.25], [0.4, 0.5, 0.8], [0.75, 0.2, 0.5]];

#[test]
fn match_up_data_is_read_as_sites_and_scripts_give_it() {
    for text in [
        "Rank,Tier,Deck,a,b,c,Games\n1,S,a,,60%,25%,80\n2,A,b,40%,,80%,75\n3,A,c,75%,20%,,12",
        "Deck,Notes,A,B,C\na,fast,.5,.6,.25\nb,slow,.4,.5,.8\nc,new,.75,.2,.5",
        ",a,b,c\na,-,6-4 (60%),1-3 (25%)\nb,4-6 (40%),-,8-2 (80%)\nc,3-1 (75%),2-8 (20%),-",
        ",a,b,c\na,,0.6 (n=10),0.25 (n=4)\nb,0.4 (n=10),,0.8 (n=10)\nc,0.75 (n=4),0.2 (n=10),",
        ",a,b,c\na,,60%,25%\nb,,,80%\nc,,,",
        ",a,b,c,Mean\na,.5,.6,.25,.45\nb,.4,.5,.8,.57\nc,.75,.2,.5,.48\nMean,.55,.43,.52,.5",
        "deck,foe,wins,losses\na,b,6,4\na,c,1,3\nb,c,8,2",
        "deck;foe;wins;losses\na;b;1.200;800\nB;A;4;6\na;c;1;3\nb;c;8;2\na;a;3;3",
        "Deck,vs a,vs b,vs c,Popularity\na,,60%,25%,44%\nb,40%,,80%,21%\nc,75%,20%,,35%",
        "# A tibble: 3 × 4\n  deck      a     b     c\n  <chr> <dbl> <dbl> <dbl>\n\
         1 a       0.5   0.6  0.25\n2 b       0.4   0.5  0.8\n3 c       0.75  0.2  0.5",
        "deck,foe,W,D,L\na,b,5,2,3\na,c,0,2,2\nb,c,8,0,2",
        "deck,wins,foe,games\na,6,b,10\nb,4,a,10\na,1,c,4\nc,3,a,4\nb,8,c,10\nc,2,b,10",
        "format,p1,p2,games,Win %,loss rate\nold,a,b,10,60%,.4\nold,a,c,4,25%,.75\nold,b,c,10,80%,.2",
        r#"{"names": ["a", "b", "c"], "m": [[NaN, 0.6, 0.25], [0.4, NaN, 0.8], [0.75, 0.2, null]]}"#,
        r#"{"games": [[0, 9, 4], [9, 0, 5], [4, 5, 0]], "columns": ["a", "b", "c"], "season": 4,
            "win_rate": [[0.5, 0.6, 0.25], [0.4, 0.5, 0.8], [0.75, 0.2, 0.5]], "index": ["a", "b", "c"]}"#,
    ] {
        let game = read(text);
        assert_eq!(payoffs(&game), CHART, "{text}");
        assert_eq!(game.labels.rows.unwrap(), ["a", "b", "c"], "{text}");
    }
    let shuffled = read(",c,a,b\na,25%,,60%\nb,80%,40%,\nc,,75%,20%");
    assert_eq!(payoffs(&shuffled), CHART.map(|[a, b, c]| [c, a, b]));
    for (text, words) in [
        (",a,b,c\nmine,70%,65%,60%\na,,60%,25%\nb,40%,,80%\nc,75%,20%,", "\"mine\" is ambiguous"),
        (",a,b,c,Mean\na,50,60,25,45\nb,50,80,57\nc,75,20,50,48", "line 3: the row is ragged"),
        ("p,q,result,games\na,x,6-4,10\na,y,1-3,4\nb,x,2-1,3\nb,y,5-4,9", "one payoff"),
        ("p,q,wins,losses,games\na,b,6,4,10\nb,c,61,39,10\nc,a,1,1,2", "line 3, column 5"),
        ("p,q,win rate\na,b,0.6\nb,c,61\nc,a,0.5", "line 3, column 3: \"61\" does not fit"),
        ("p,q,wins,losses\nab,b,6,4\nb,c,1,3\nc,ba,1,1\nab,c,2,2", "line 4: there is no payoff"),
        (r#"{"rows": ["a", "b", "c"], "m": [[1, 2, 3], [4, 5, 6]]}"#, "3 names are given for 2"),
    ] {
        assert_refused(text, words);
    }
    let near_the_mean = ",a,b,c\na,50%,95%,70%\nb,5%,50%,30%\nc,30%,70%,50%";
    assert_eq!(read(near_the_mean).game.shape(), (3, 3));
    assert_refused("deck,foe,score\na,b,3\na,c,1\nb,c,2", "one way only");
    assert_refused(
        ",a,b,c\na,50%,60,25%\nb,40%,50%,80%\nc,75%,20%,50%",
        "line 2, column 3: \"60\" lacks",
    );
}

#[test]
fn unplayed_pairs_are_refused_until_they_are_given_a_payoff() {
    let with = |text: &str, payoff: &str| {
        let mut options = ReadOptions::default();
        options.unplayed = Some(payoff.to_owned());
        LabelledGame::parse(text, &options)
    };
    for text in [
        ",a,b,c\na,,60%,\nb,40%,,80%\nc,,20%,",
        ",a,b,c\na,—,60% (6-4),0% (0-0)\nb,40% (4-6),—,80% (8-2)\nc,0% (0-0),20% (2-8),—",
        "     a    b    c\na  0.5  0.6  NaN\nb  0.4  0.5  0.8\nc  NaN  0.2  0.5",
        "      a     b     c\na         60%\nb   40%         80%\nc         20%",
        "deck,foe,wins,losses,win_rate\na,b,6,4,0.6\na,c,0,0,0\nb,c,8,2,0.8",
        "deck,foe,wins,losses\na,b,6,4\nb,c,8,2",
    ] {
        assert_refused(text, "no payoff for row \"a\" and column \"c\"");
        let filled = [[0.5, 0.6, 0.45], [0.4, 0.5, 0.8], [0.45, 0.2, 0.5]];
        assert_eq!(payoffs(&with(text, "45%").unwrap()), filled, "{text}");
        for wrong in ["45", "even"] {
            assert!(with(text, wrong).unwrap_err().to_string().contains("on the scale"), "{text}");
        }
    }
    let half_blank = with(",a,b,c\na,50,60,25\nb,,50,80\nc,75,20,50", "50").unwrap();
    assert_eq!(payoffs(&half_blank)[1][0], 40.0);
    assert!(with(",a,b,c\na,50,60,25\nb,50,80\nc,75,20,50", "50").is_err());
    assert!(with(",a,b,c\na,50,60,\nb,40,50,80\nc,,20,50", "50%").is_err());
    assert!(with(",a,b,c\na,,60%,5O%\nb,40%,,80%\nc,,20%,", "50%").is_err());
}

#[test]
fn a_cell_that_nothing_accounts_for_is_refused() {
    for (text, expected) in [
        (
            "     A   B   C\nx    1       3\ny    4   5\nz        8   9",
            "line 2, column 3: the cell",
        ),
        ("Ash Elm Oak\nAsh 64 43\nElm 36 59\nOak 57 41", "the diagonal is blank"),
        (",a,b,c\na,,3,7\nb,1,,2\nc,1,9,", "the diagonal is blank"),
        (",a,b\na,,3\nb,5,", "the diagonal is blank"),
        ("        left  right\npass\nrun        6      2", "line 2: the row is ragged"),
        ("TBD,TBD\n1,5\n4,2", "line 1, column 1: \"TBD\""),
        ("up,?,?\nmid,1,5\ndown,4,2", "line 1, column 2: \"?\""),
        ("pass,soon,soon\nrun,1,5\ngo,4,2", "line 1, column 2: \"soon\""),
        (",cover,blitz\npass,soon,later\nrun,1,5", "line 2, column 2: \"soon\""),
        (",a,b\nx,5,2,2\ny,3,4,3", "2 column labels for 3"),
        ("(3,3) (0,5)\n(5,0) (1,1)", "not constant-sum"),
        (",a,b\na,12-8,1-1\nb,3-5,2-2", "the scores do not all add up"),
        ("a,x,1\na,y,2\nb,x,3", "no payoff for row \"b\" and column \"y\""),
        ("a,x,1\na,y,2\na,x,3", "row \"a\" and column \"x\" twice"),
        (",a,b\nx,CHF 1.00,CHF 2.00\ny,CHF 4.00,CHF 3.00", "\"CHF 3.00\" is not a number"),
        ("p,q,u,v\nx,a,4,-4\nx,b,2,-2\ny,a,1,-1\ny,b,3,-3", "needs a row, a column and one payoff"),
        ("(0, 0)\t4\n(0, 1)\t2\n(1, 0)\t1", "ambiguous"),
        ("$1,200,$300\n$500,$2,400", "a comma split"),
        ("x,5,2\ny,3,4\nFrom my notes", "start a remark with"),
        ("[[5 1]\n [1 5]]\n[[4 4]\n [4 4]]", "no single matrix"),
        ("[1 2;3 0]\n[5 6;7 8]", "no single matrix"),
        ("row,col,p\na,x,1\na,y,2\n# 1 seed,x,9\n# 1 seed,y,9", "may be a comment"),
        (&format!("{}(3),1\n-1,2", "1,2\n".repeat(70)), "\"(3)\" is not a number"),
        ("Points,\"long\nx,1,2\n\"y\",3,4\nz,5,0", "line 1, column 2: a quotation mark"),
    ] {
        assert_refused(text, expected);
    }
}

#[test]
fn each_of_two_readings_has_its_setting_in_the_order_named() {
    for (text, shapes) in [
        ("attack,a,b\n2,6,2\n4,3,9", [(2, 2), (2, 3)]),
        ("stake,10,20\nlow,6,2\nhigh,3,9", [(2, 2), (3, 2)]),
        ("1 1/2   2 1/4\n3 1/2   1 3/4", [(2, 2), (2, 4)]),
        ("Bid 10    5   6\nRaise 20  3   8", [(2, 2), (2, 3)]),
        ("2 000  3 000\n7 000  1 500", [(2, 2), (2, 4)]),
        (",a,b\n# 1 seed,6,2\nhost,3,7", [(1, 2), (2, 2)]),
        (",a,b,Total\nx,5,2,7\ny,3,4,9", [(2, 2), (2, 3)]),
        (",le,mi,ri,Peor\nx,5,2,7,2\ny,3,4,9,3\nz,8,1,-6,-6", [(3, 3), (3, 4)]),
        ("Var1,Var2,value\n1,1,4\n2,1,-1\n1,2,-2\n2,2,3", [(2, 2), (4, 3)]),
        ("   bid  a  b\n0   10  4 -2\n1   20 -1  3", [(2, 2), (2, 3)]),
        (",call,fold\ncheck,1,0\nhalf pot,0,1\nall in,1,1", [(2, 2), (3, 2)]),
        (",call,fold\nAnn,1,0\nBob,0,1\nMax,1,1", [(2, 2), (3, 2)]),
        ("Bid,a,b\n20,6,1\n5,2,5\n10,2,0", [(3, 2), (3, 3)]),
        ("|20|5|10|\n|---|---|---|\n|4|-2|1|\n|-1|3|0|", [(2, 3), (3, 3)]),
        (",a,b,c\na,50,62,41\nb,38,50,66\nc,59,34,50\nPicked,60,55,51", [(3, 3), (4, 3)]),
        (",up,down,mean,spread\nx,5,2,3.5,2.1\ny,3,4,3.5,0.7", [(2, 2), (2, 3)]),
        ("mine,theirs,profit\n9,9,4\n9,7,-2\n7,9,-3\n7,7,5", [(2, 2), (4, 3)]),
    ] {
        let games = readings(text, &ReadOptions::default());
        let found: Vec<_> = games.iter().map(|game| (game.len(), game[0].len())).collect();
        assert_eq!(found, shapes, "{text:?}");
    }
    let games = readings("6,4 3,7\n5,5 8,2", &ReadOptions::default());
    assert_eq!([games[0][0][0], games[1][0][0]], [6.4, 6.0]);
    let games = readings("5/5,6/4\n3/7,8/2", &ReadOptions::default());
    assert_eq!([games[0][0][1], games[1][0][1]], [1.5, 6.0]);
    for text in [",a,b,c\n# 1 seed,,6,4\n# 2 seed,4,,7\nhost,6,3,", "# of troops,1,2\n1,4,2\n2,1,3"]
    {
        assert_refused(text, "may be a comment");
    }
}

#[test]
fn a_reading_that_is_only_likely_comes_with_a_note() {
    for (text, words) in [
        ("2/3,3/2\n3/2,2/3", "both players' payoffs"),
        ("|3,2|0,0|\n|0,0|2,3|", "both players' payoffs"),
        ("0,62,41\n38,0,66\n59,34,0", "mirror match"),
        ("50%,58\n35,50%", "% sign"),
        (",me,you,me,you\nx,4,-4,2,-2\ny,1,-1,3,-3", "share the label"),
    ] {
        assert!(read(text).labels.notes.iter().any(|note| note.contains(words)), "{text:?}");
    }
    assert_eq!(read("1/2,1/3\n2/3,1/4").labels.notes, [""; 0]);
}
