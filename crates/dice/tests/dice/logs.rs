//! Logs as people keep them.

use std::fs;

use dice::Log;

use crate::{assert_refused, table};

const SHEET: &str = include_str!("../fixtures/log.csv");
const NOTES: &str = include_str!("../fixtures/log.txt");

fn read(text: &str) -> Result<Log, dice::Error> {
    Log::parse(text, &table("perudo", &[5, 5]))
}

fn dahua(text: &str) -> Result<Log, dice::Error> {
    Log::parse(text, &table("dahua", &[5, 5]))
}

/// The log as the rows that it would be saved as.
fn rows(log: &Log) -> String {
    let folder = tempfile::tempdir().unwrap();
    log.save(&folder.path().join("log.csv")).unwrap();
    let text = fs::read_to_string(folder.path().join("log.csv")).unwrap();
    text.lines().skip(1).collect::<Vec<_>>().join(" ")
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
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("unicode.txt");
    let utf16 = "\u{feff}".encode_utf16().chain(NOTES.encode_utf16()).flat_map(u16::to_le_bytes);
    fs::write(&path, utf16.collect::<Vec<u8>>()).unwrap();
    assert_eq!(Log::load(&path, &table("dahua", &[5, 5])).unwrap(), clean);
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
        (SHEET.replace("3,Bob", "3,B\u{fffd}b"), "line 9: this text is not Unicode"),
        (NOTES.replace("4个5", "four"), "line 6: cannot read `Ann: four`"),
        (NOTES.replace("Friday dice", "Ann 3x"), "line 1: cannot read"),
        (NOTES.replace("3x4, Bob", "3x4 Bob"), "line 2: cannot read"),
        (NOTES.replace("Bob had", "Rob had"), "line 3: Rob shows a cup"),
        ("Ann liar".to_owned(), "line 1: there is no bid"),
        ("# nothing yet".to_owned(), "no rounds"),
    ] {
        assert_refused(dahua(&text), words);
    }
}
