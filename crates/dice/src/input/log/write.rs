//! A log, written as a spreadsheet.

use std::io::{self, Write};

use super::Log;
use crate::input::Record;
use crate::rules::{Action, Hand};

impl Log {
    /// The log as a spreadsheet, which [`Log::parse`] reads.
    pub fn to_csv(&self) -> Vec<u8> {
        let mut sheet = Vec::new();
        self.write(&mut sheet).expect("memory takes any write");
        sheet
    }

    fn write(&self, out: impl Write) -> io::Result<()> {
        let mut sheet = csv::Writer::from_writer(out);
        sheet.write_record(["round", "player", "action", "cup", "dice"])?;
        // A reader adds the seats that have no name only while nobody is out.
        let has_all_names =
            self.records.iter().flat_map(|record| &record.names).all(|name| !name.is_empty());
        let mut before: &[String] = &[];
        for (number, record) in (1_usize..).zip(&self.records) {
            let mut row = |name: &str, action: &str, cup: Option<&Hand>, dice: Option<usize>| {
                // A spreadsheet would run a name that starts like a formula.
                let guard = if name.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
                let cup = cup.map(Hand::to_string).unwrap_or_default();
                let dice = dice.map(|dice| dice.to_string()).unwrap_or_default();
                sheet.write_record([
                    &number.to_string(),
                    &format!("{guard}{name}"),
                    action,
                    &cup,
                    &dice,
                ])
            };
            if record.game.rules().palifico {
                row("", "palifico", None, None)?;
            }
            for name in before.iter().filter(|name| has_all_names && !record.names.contains(name)) {
                row(name, "", None, Some(0))?;
            }
            for (seat, action, has_cup) in
                rows(record).filter(|row| !record.names[row.0].is_empty())
            {
                let (action, cup) =
                    (action.map(|action| action.to_string()), record.hands[seat].as_ref());
                row(
                    &record.names[seat],
                    &action.unwrap_or_default(),
                    cup.filter(|_| has_cup),
                    Some(record.game.cups()[seat]),
                )?;
            }
            before = &record.names;
        }
        sheet.flush()
    }
}

/// Each row's seat and action, and whether it shows the cup. The cups come in the order of play.
fn rows(record: &Record) -> impl Iterator<Item = (usize, Option<Action>, bool)> {
    let (seats, speakers) = (record.names.len(), record.speakers().len());
    let bids = record
        .round
        .bids()
        .iter()
        .enumerate()
        .map(move |(place, &bid)| (place % seats, Action::Bid(bid)));
    let said = bids.chain(record.calls.iter().map(|call| (call.seat, call.action)));
    let said =
        said.enumerate().map(move |(place, (seat, action))| (seat, Some(action), place < speakers));
    said.chain((speakers..seats).map(|seat| (seat, None, true)))
}
