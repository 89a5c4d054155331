//! Seeded tables in every layout: each reads back as itself, and a spoilt cell is refused where it is.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use zerosum::{Error, LabelledGame, Problem, ReadOptions};

use crate::layouts::readings;
use crate::tables::payoffs;

const SIDE: [&str; 5] = ["raid", "wait", "go far", "hide", "突袭"];
const TOP: [&str; 5] = ["guard", "sleep", "sally out", "parley", "死守"];
const DECKS: [&str; 5] = ["Minimax", "Unknown", "Mono Red", "Max", "快攻"];
const STYLES: usize = 8;

struct Sheet {
    game: Vec<Vec<f64>>,
    rows: Vec<Vec<String>>,
    /// The row and the column of each cell that holds a payoff.
    places: Vec<[usize; 2]>,
}

impl Sheet {
    /// The rows with a delimiter between their cells, or lined up to the right or the left.
    fn written(&self, style: usize) -> String {
        let gap =
            |cell: &str| " ".repeat(20 - cell.chars().map(|c| c.len_utf8().min(2)).sum::<usize>());
        let line = |row: &Vec<String>| match style {
            0..3 => row.join([",", "\t", ";"][style]),
            3 => row.iter().map(|cell| format!("\"{cell}\"")).collect::<Vec<_>>().join(",") + "\r",
            4 => format!("| {} |", row.join(" | ")),
            5 => row.iter().map(|cell| gap(cell) + cell).collect(),
            // Single spaces cannot show a gap, nor where a label of two words ends.
            7 if self.rows.concat().iter().all(|cell| !cell.is_empty())
                && self.rows[0].len() > 1 =>
            {
                row.iter()
                    .map(
                        |cell| {
                            if cell.contains(' ') { format!("\"{cell}\"") } else { cell.clone() }
                        },
                    )
                    .collect::<Vec<_>>()
                    .join(" ")
            }
            _ => row.iter().map(|cell| cell.clone() + &gap(cell)).collect(),
        };
        self.rows.iter().map(|row| line(row) + "\n").collect()
    }

    fn add_row(&mut self, row: &[&str]) {
        self.rows.insert(0, row.iter().map(|&cell| cell.to_owned()).collect());
        self.places.iter_mut().for_each(|place| place[0] += 1);
    }

    fn add_column(&mut self, column: &[&str]) {
        self.rows.iter_mut().zip(column).for_each(|(row, &cell)| row.insert(0, cell.to_owned()));
        self.places.iter_mut().for_each(|place| place[1] += 1);
    }

    fn bare(game: Vec<Vec<f64>>, spell: impl Fn(f64) -> String) -> Self {
        let rows = game.iter().map(|row| row.iter().map(|&p| spell(p)).collect()).collect();
        let places =
            (0..game.len()).flat_map(|i| (0..game[0].len()).map(move |j| [i, j])).collect();
        Self { game, rows, places }
    }

    fn random(random: &mut Pcg64) -> Self {
        let [height, width] = [0; 2].map(|_| random.random_range(2..6_usize));
        let layout = random.random_range(0..8);
        if layout == 0 {
            return Self::chart(height.max(3), random);
        }
        let (low, high, unit) =
            *[(-1, 2, 1.0), (-9, 10, 1.0), (0, 1000, 1.0), (-99, 99, 0.25)].choose(random).unwrap();
        let mut payoff = |_| f64::from(random.random_range(low..high)) * unit;
        let game = (0..height).map(|_| (0..width).map(&mut payoff).collect()).collect();
        let mut sheet = match random.random_range(0..4) {
            0 if layout != 7 => {
                Self::bare(game, |p| format!("({p}; {})", 5.0 - p).replace(';', ","))
            }
            _ => Self::bare(game, |p| p.to_string()),
        };
        let corner = *["", "tactic"].choose(random).unwrap();
        match layout {
            1 => {}
            2 => sheet.add_row(&TOP[..width]),
            3 => sheet.add_column(&SIDE),
            7 => sheet.list(random),
            _ => {
                sheet.add_row(&TOP[..width]);
                sheet.add_column(&[&[if layout == 4 { "" } else { corner }][..], &SIDE].concat());
            }
        }
        if layout == 4 {
            sheet.add_column(&["", "Rose", "", "", "", ""]);
            sheet.add_row(&["", "", "Colin"]);
        } else if layout == 5 && !sheet.rows[1][1].starts_with('(') {
            sheet.rows[0].push("Total".to_owned());
            for (row, payoffs) in sheet.rows[1..].iter_mut().zip(&sheet.game) {
                row.push(payoffs.iter().sum::<f64>().to_string());
            }
        }
        if random.random_bool(0.3) {
            // With labels and no header, a title that ends in a number would be a short row.
            sheet.add_row(&[if layout == 3 { "Border war" } else { "Border war of 1204" }]);
        }
        sheet
    }

    /// Win rates with a blank diagonal, and perhaps their records and each deck's popularity.
    fn chart(size: usize, random: &mut Pcg64) -> Self {
        let mut wins = vec![vec![50; size]; size];
        for (i, j) in (0..size).flat_map(|i| (0..i).map(move |j| (i, j))) {
            wins[i][j] = random.random_range(5..96);
            wins[j][i] = 100 - wins[i][j];
        }
        let game = wins.iter().map(|row| row.iter().map(|&w| f64::from(w) / 100.0).collect());
        let has_records = random.random_bool(0.5);
        let mut sheet = Self::bare(game.collect(), |rate| match (rate * 100.0).round() {
            wins if has_records => format!("{wins}% ({wins}-{})", 100.0 - wins),
            wins => format!("{wins}%"),
        });
        let blank = *["", "—", "x"].choose(random).unwrap();
        (0..size).for_each(|k| blank.clone_into(&mut sheet.rows[k][k]));
        sheet.places.retain(|[i, j]| i != j);
        sheet.add_row(&DECKS[..size]);
        if random.random_bool(0.5) {
            sheet.add_column(&["Popularity", "31%", "27%", "20%", "14%", "8%"]);
        }
        sheet.add_column(&[&["Deck"][..], &DECKS].concat());
        sheet
    }

    /// A line for each pair. The first pairs give the order of the strategies.
    fn list(&mut self, random: &mut Pcg64) {
        let mut pairs = self.places.clone();
        pairs.shuffle(random);
        pairs.sort_by_key(|&[i, j]| if i.min(j) == 0 { i + j } else { usize::MAX });
        let line =
            |&[i, j]: &[usize; 2]| vec![SIDE[i].into(), TOP[j].into(), self.rows[i][j].clone()];
        self.rows = pairs.iter().map(line).collect();
        self.places = (0..pairs.len()).map(|line| [line, 2]).collect();
        self.add_row(&["mine", "theirs", "gain"]);
    }
}

fn parse(text: &str) -> Result<LabelledGame, Error> {
    LabelledGame::parse(text, &ReadOptions::default())
}

#[test]
fn a_table_in_any_layout_reads_back_as_itself() {
    let (mut random, mut asked) = (Pcg64::seed_from_u64(12), 0);
    for _ in 0..3000 {
        let sheet = Sheet::random(&mut random);
        let text = sheet.written(random.random_range(0..STYLES));
        match parse(&text) {
            Ok(game) => assert_eq!(payoffs(&game), sheet.game, "\n{text}"),
            // A small table's numbers may look like a summary or like labels by chance.
            Err(error) => {
                let readings = readings(&text, &ReadOptions::default());
                assert!(readings.contains(&sheet.game), "{error}\n{text}");
                asked += 1;
            }
        }
    }
    assert!(asked < 150, "{asked}");
}

#[test]
fn one_spoilt_cell_is_refused_at_that_cell() {
    let mut random = Pcg64::seed_from_u64(13);
    for _ in 0..3000 {
        let (mut sheet, style) = (Sheet::random(&mut random), random.random_range(0..STYLES));
        if parse(&sheet.written(style)).is_err() {
            continue;
        }
        let &[i, j] = sheet.places.choose(&mut random).unwrap();
        let cell = &sheet.rows[i][j];
        let spoilt = [format!("{cell}x"), format!("O{cell}"), "1..5".into(), "?".into(), "".into()];
        sheet.rows[i][j] = spoilt.choose(&mut random).unwrap().clone();
        let text = sheet.written(style);
        let Err(Error::Unreadable { line, column, problem }) = parse(&text) else {
            panic!("row {i}, column {j} was not refused:\n{text}");
        };
        // Markdown's first bar has an empty cell before it. A row that stops short has no such cell.
        let is_there = column == Some(j + 1 + usize::from(style == 4))
            || matches!(problem, Problem::Ragged { .. }) && sheet.rows[i][j].is_empty();
        assert!(line == i + 1 && is_there, "{line}, {column:?}: {problem}\n{text}");
    }
}
