//! Logs as people keep them.

use dice::Log;

use crate::{assert_refused, sheet, table};

const SHEET: &str = include_str!("../fixtures/log.csv");
const NOTES: &str = include_str!("../fixtures/log.txt");

fn read(text: &str) -> Result<Log, dice::Error> {
    Log::parse(text, &table("perudo", &[5, 5]), false)
}

fn dahua(text: &str) -> Result<Log, dice::Error> {
    Log::parse(text, &table("dahua", &[5, 5]), false)
}

/// The log as the rows that it would be saved as.
fn rows(log: &Log) -> String {
    sheet(log).lines().skip(1).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let clean = dahua(SHEET).unwrap();
    assert_eq!(clean.rounds(), 3);
    for text in [
        NOTES.to_owned(),
        NOTES.replace('\n', "\r").replace(", ", "，"),
        NOTES.replace("12336", "1, 2, 3, 3, 6").replace("Ann: 4个5", "- Ann四个五。"),
        format!("\u{feff}{}", SHEET.replace('\n', "\r\n")),
        format!("sep=;\nFriday;;;\n\n{};;;\n", SHEET.replace(',', ";")),
        SHEET.replace(',', "\t").replace("player", " Player ").replace("12336", "12336.0"),
        SHEET.replace("34456", "\"34,456\"").replace("25556", "=\"25556\""),
        SHEET.replace("round", "notes").replace("1,Ann,challenge,", "1,ANN,liar,-"),
    ] {
        assert_eq!(dahua(&text).unwrap(), clean, "{text}");
    }
    let utf16 = "\u{feff}".encode_utf16().chain(NOTES.encode_utf16()).flat_map(u16::to_le_bytes);
    assert_eq!(dahua(&cells::decode(&utf16.collect::<Vec<u8>>()).unwrap()).unwrap(), clean);
}

#[test]
fn the_words_around_a_name_are_no_part_of_it() {
    let clean = dahua("Ann 3x4, 乙 4x4, Ann liar, Ann had 12336").unwrap();
    for text in [
        "Ann: Bid 3 4\n乙: Bid 4 4\nAnn: Call\nAnn: 12336",
        "[Ann] [Bid 3 4]\n[乙] [Bid 4 4]\n[Ann] [Call]\nAnn shows 1 2 3 3 6",
        "Round #1: Ann opens with three fours, then 乙 raises to 4, 4s, Ann calls\nAnn 1 2 3 3 6",
        "## Friday\n1. **Ann**: 3x4 (12336)\n2. **乙**: 4x4\n3. **Ann** says liar (乙 wins)\n---",
        "第一局 Ann喊3个4，乙报了四个四，Ann说：开！\nAnn有12336，Ann输了",
        "第1轮\n1、Ann叫3个4\n2、乙加到4个4\n3、Ann开\nAnn：12336。乙喝",
        "[21:03] Ann: I bid 3 4s\n- [x] <乙> then bids 4x4\nAnn calls 乙 a liar\nActual: 3x4, Ann had 12336",
        "【Ann】先叫3颗4 乙又喊4个4 Ann就不信\n一共有3个4\nAnn有12336",
        "Ann：我叫3个4，乙跟4个4，Ann开乙，Ann 12336",
    ] {
        assert_eq!(dahua(text).unwrap(), clean, "{text}");
    }
}

#[test]
fn names_may_look_like_other_things() {
    for [a, b] in [
        ["李开复", "张有才"],
        ["#1", "#2"],
        ["Player 1", "Player 2"],
        ["Al", "Alice"],
        ["王总", "李总"],
        ["张学先", "我"],
        ["Ann Lee", "Bob Lee"],
        ["Player I", "Player II"],
    ] {
        let log = dahua(&format!("{a} 3x4, {b}: 4个4, {a} liar # close")).unwrap();
        assert_eq!(rows(&log), format!("1,{a},3x4,,5 1,{b},4x4,,5 1,{a},challenge,,5"));
    }
    let log = dahua("Ann 3x4, [Ann Lee] 4x4, Ann liar").unwrap();
    assert!(rows(&log).contains("1,Ann Lee,4x4"));
    assert_eq!(dahua("Player bids 3x4\nBot bids 4x4\nPlayer calls").unwrap().rounds(), 1);
}

#[test]
fn sheets_from_programs_read_the_same() {
    let clean = dahua("Ann 3x4 (12336), Bob liar").unwrap();
    for text in [
        "round player action cup\n1 1 Ann 3x4 12336\n2 1 Bob challenge NA",
        "\"player\" \"action\" \"cup\"\n\"Ann\" \"three fours\" \"1 2 3 3 6\"\n\"Bob\" \"liar\" \"\"",
        "  player     action      cup\n0    Ann        3x4  12336.0\n1    Bob  challenge      NaN",
        "# A tibble: 2 × 3\n  player action cup\n  <chr>  <chr> <dbl>\n1 Ann 3x4 12336\n2 Bob liar NA",
        "  player action cup\n0 Ann 3x4 12336\n1 Bob liar NaN\n\n[2 rows x 3 columns]",
        "bidder,action,quantity,face,hand_shown\nAnn,bid,3.0,4.0,12336\nBob,challenge,3,4,",
        "player,action,cup\nfirst,Ann,3x4,12336\nsecond,Bob,challenge,<NA>",
        "| **Player** | **Bid** | Cup |\n|:--|:-:|--:|\n| **Ann** | `3x4` | 12336 |\n| Bob | liar | |",
        "+---+---+---+\n| player | bid | cup |\n+===+===+===+\n| Ann | 3x4 | 12336 |\n| Bob | liar | |",
    ] {
        let log = dahua(text).unwrap();
        assert_eq!((&log, log.skipped_lines()), (&clean, &[][..]), "{text}");
    }
}

#[test]
fn cups_between_two_rounds_go_to_the_round_that_the_log_shows() {
    let [first, second] = ["Ann 3x4, Bob liar", "Bob 2x2, Ann liar"];
    let with_cups = |cups: [&str; 2]| {
        let [a, b] =
            cups.map(|cup| if cup.is_empty() { cup.into() } else { format!("Ann had {cup}") });
        dahua(&format!("Round 1\n{first}\n{a}\nRound 2\n{second}\n{b}")).unwrap()
    };
    for (text, cups) in [
        ("1\nAnn had 11111\n2", ["11111", ""]),
        ("1\n\nAnn: 11111\n\n2", ["11111", ""]),
        ("1\nAnn rolled 11111\n\n2", ["11111", ""]),
        ("1\n\nAnn rolled 22222\n2", ["", "22222"]),
        ("1\nAnn had 11111\n---\nAnn rolls 22222\n2", ["11111", "22222"]),
        ("Ann rolled 11111\n1\nAnn rolled 22222\n2", ["11111", "22222"]),
        ("Ann had 11111\n\n1\n\nAnn had 22222\n\n2", ["11111", "22222"]),
        ("Ann has 11111\n1\nAnn showed 11111\nAnn has 22222\n2", ["11111", "22222"]),
        ("1\nAnn rolled 11111\n2\nAnn rolled 22222", ["11111", "22222"]),
    ] {
        let lines = text.lines().map(|line| match line {
            "1" => first,
            "2" => second,
            line => line,
        });
        assert_eq!(dahua(&Vec::from_iter(lines).join("\n")).unwrap(), with_cups(cups), "{text}");
    }
    for cup in ["Ann rolled 11111", "\nAnn had 11111"] {
        assert_refused(dahua(&format!("{first}\n{cup}\n{second}")), "which round");
    }
}

#[test]
fn what_programs_print_reads_as_what_people_write() {
    let clean = dahua("Ann 3x4, Bob 4x4, Ann liar, Ann had 12336").unwrap();
    for text in [
        "Ann: 3-4\nBob: 4-4\nAnn: Liar\nAnn's dice: [1, 2, 3, 3, 6]",
        "Friday 2026-12-13\nAnn has bid 3 4s\nBob has bid 4 4s\nAnn call liar\nAnn had 1-2-3-3-6",
        "Ann (5 dice) 3x4 (12336)\nBob [5 dice]: 4x4\nAnn calls Bob's bluff",
        "Player_ID,action,bid_count,bid_face,cup\nAnn,bid,3,4,12336\nBob,bid,4,4,\nAnn,liar,,,",
        "Ann: 12336\nAnn 3x4, Bob 4x4, Ann liar\nAnn have 5 dice",
        "hand_id,player_id,player_name,action_id,action,cup\n1,0,Ann,8,3x4,12336\n1,1,Bob,9,4x4\n1,0,Ann,0,liar",
        "player,quantity,face,cup\nAnn,3,4,12336\nBob,4,4\nAnn,liar",
        "player，action，bid，cup\nAnn (5 dice)，bid，3x4，12336\nBob，raise，4x4\nAnn，liar，4x4",
    ] {
        assert_eq!(dahua(text).unwrap(), clean, "{text}");
    }
}

#[test]
fn a_name_in_one_line_is_listed_and_may_be_confirmed() {
    let text = "Ann 3x4, Bob 4x4, Ann liar\nAnn 2x2, Bob 3x2, Cy liar";
    assert_refused(dahua(text), "line 2: `Cy` is named in this line alone");
    let at_three = Log::parse(text, &table("dahua", &[5, 5, 5]), false).unwrap();
    assert_eq!(at_three.lone_names(), [(2, "Cy".to_owned())]);
    assert_eq!(dahua(&format!("Cy has 5 dice\n{text}")).unwrap().lone_names(), []);
}

#[test]
fn lines_with_no_play_are_reported() {
    assert_eq!(dahua(NOTES).unwrap().skipped_lines(), [1]);
    assert_eq!(dahua("\nGame night 2026\nAnn 3x4, Bob liar").unwrap().skipped_lines(), [2]);
    let sheet = "sep=,\nFriday,\n\nplayer,action\nAnn,3x4\n# close\nBob,liar\n,\nOne round,";
    assert_eq!(dahua(sheet).unwrap().skipped_lines(), [2, 9]);
    let timed = dahua(",player,Time,action\n0,Ann,9:03,3x4\n1,Bob,9:04,liar").unwrap();
    assert_eq!(timed.skipped_columns(), ["Time"]);
    assert_eq!(dahua("周五三人局 3月4日\n甲3个4，乙开").unwrap().skipped_lines(), [1]);
}

#[test]
fn a_short_round_seats_those_who_had_no_turn() {
    let log = read("Ann 3x4, Mary Jo liar\n张三三个四, Ann 4x4, Mary Jo 5x4, 张三开").unwrap();
    assert!(rows(&log).starts_with("1,Ann,3x4,,5 1,Mary Jo,challenge,,5 1,张三,,,5 2,张三,3x4"));
}

#[test]
fn cups_may_shrink_and_a_round_may_be_palifico() {
    let text = "Ann 2x2, Bob dudo\nBob has 1 die\npalifico\nBob 1x1 (1), =Ann 2x1, Bob dudo";
    let log = read(&text.replacen("Ann", "=Ann", 1)).unwrap();
    let expected = "1,'=Ann,2x2,,5 1,Bob,challenge,,5 2,,palifico,, 2,Bob,1x1,1,1 2,'=Ann,2x1,,5";
    assert!(rows(&log).starts_with(expected), "{}", rows(&log));
}

#[test]
fn a_bad_line_is_named() {
    for (text, words) in [
        (SHEET.replace("2,Ann,4x5", "\n\n2,Ann,2x5"), "line 8: bid 2, 2x5, is not legal"),
        (SHEET.replace("1,Ann,3x4", "#REF!,Ann,3x4"), "line 2: this round has no challenge"),
        (SHEET.replace("34456", "34457"), "line 3: die 5"),
        (SHEET.replace("25556", "2555"), "line 5: the cup of Bob shows 4 dice"),
        (SHEET.replace("1,Ann,challenge,\n", ""), "line 3: this round has no challenge"),
        (SHEET.replace("2,Ann,4x5", "2,Bob,4x5"), "line 6: Bob plays out of turn"),
        (SHEET.replace("2,Ann,4x5", "2,,4x5"), "line 6: `` is not a player's name"),
        (SHEET.replace("1,Ann,challenge,", "1,Ann,liar,11111"), "line 4: Ann shows two"),
        (SHEET.replace("3,Bob", "3,Bbo"), "line 9: `Bbo` is named in this line alone"),
        ("Ann 3x4, Bob 4x4\nAmn liar".to_owned(), "line 2: `Amn` is named in this line alone"),
        (SHEET.replace(",cup", ""), "line 2: the header has no `cup` column"),
        (SHEET.replace("player", "agent"), "line 1: the header has no `player` column"),
        (SHEET.replace("action", "turn"), "line 1: the header has no `action` column"),
        ("agent;turn\nAnn;3x4\nBob;liar".to_owned(), "line 1: the header has no `player` column"),
        (
            "player,action,note\nAnn,3x4,\"so\nBob,4x4,\nAnn,liar,".to_owned(),
            "line 2, column 3: a quot",
        ),
        (
            "Ann (5): 3x4, Bob liar\nAnn (4): 2x4, Bob liar".to_owned(),
            "line 1: `Ann (5)` may be Ann",
        ),
        (NOTES.replace("4个5", "four"), "line 6: cannot read `Ann: four`"),
        (NOTES.replace("Friday dice", "Ann 3x"), "line 1: cannot read"),
        (NOTES.replace("3x4, Bob", "3x4 Bob"), "line 2: cannot read"),
        (NOTES.replace("Bob had", "Rob had"), "line 3: Rob shows a cup"),
        ("Cy 3y4\nAnn 3x4, Bob liar".to_owned(), "line 1: cannot read `Cy 3y4`"),
        ("Cy three, Di four fives\nAnn 3x4, Bob liar".to_owned(), "line 1: cannot read"),
        ("Ann: wants 3x4, Bob liar".to_owned(), "line 1: cannot read"),
        ("甲3个4乙4个4，甲开".to_owned(), "line 1: cannot read"),
        ("甲猜：3个4，乙猜：4个4，甲：开".to_owned(), "line 1: `甲猜` may be 甲 and a word"),
        ("Ann 3x4, Bob 4x4\nso Ann liar".to_owned(), "line 2: `so Ann` may be Ann"),
        ("Ann 3x4, Bob 4x4, Cy liar\nAnn loses".to_owned(), "line 2: Ann is named at this"),
        ("Ann 3x4\nAnn loses".to_owned(), "line 2: this round has no challenge"),
        (format!("0,Bob,2x4,\n{SHEET}"), "line 1: `2x4` is outside the sheet's columns"),
        (SHEET.replace("2,Ann,4x5,", "2,Ann 4x5,,"), "line 6: `Ann 4x5` is outside"),
        (SHEET.replace("2,Ann,4x5,", "2,Ann,4x5,,Bob 5x5"), "line 6: `Bob 5x5` is outside"),
        (SHEET.replace("2,Ann,4x5,", "2,Ann,,,4y5"), "line 6: `4y5` is outside"),
        (SHEET.replace("cup", "dice"), "head its column `cup`"),
        ("Cy: for fives\nAnn 5x5, Bob liar".to_owned(), "line 1: cannot read"),
        ("丙三各四\n乙4个4，甲开".to_owned(), "line 1: cannot read"),
        ("Ann offers 3x4, Bob offers 4x4, Ann shouts liar".to_owned(), "`Ann offers` may be Ann"),
        ("小明讲3个4，老王讲4个4，小明讲开".to_owned(), "`小明讲` may be 小明"),
        ("Ann 3x4, Bob 4x4\nTotal 3x4".to_owned(), "line 2: this round has no challenge"),
        ("Ann 3x4, Bob 4x4, Cy challenges Ann".to_owned(), "Ann is named at this"),
        ("Ann liar".to_owned(), "line 1: there is no bid"),
        ("# nothing yet".to_owned(), "no rounds"),
    ] {
        assert_refused(dahua(&text), words);
    }
}
