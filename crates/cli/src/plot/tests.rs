use super::*;

fn heat_map<'a>(size: usize, value: &'a dyn Fn(usize, usize) -> f64) -> HeatMap<'a> {
    let (title, x_label, y_label) = ("Win probability", "Their cards", "My cards");
    HeatMap {
        title,
        x_label,
        y_label,
        rows: size,
        columns: size,
        names: (&[], &[]),
        is_signed: false,
        value,
    }
}

fn line_chart(points: Vec<(f64, f64)>, log: bool) -> LineChart<'static> {
    let series = vec![Series { name: "gap".to_owned(), points, ..Series::default() }];
    LineChart { log_x: log, log_y: log, series, ..LineChart::default() }
}

fn svg_text(chart: &impl Chart) -> String {
    String::from_utf8(svg(chart, None).unwrap()).unwrap()
}

#[test]
fn a_name_is_checked_before_any_work() {
    assert!("table.PNG".parse::<PlotFile>().is_ok());
    assert!("table.pdf".parse::<PlotFile>().is_err());
}

#[test]
fn labels_stay_text_in_an_svg() {
    let series = vec![("a&b".to_owned(), vec![0.5])];
    let labels = vec!["<script>\x01".to_owned()];
    let text = svg_text(&BarChart { labels, series, ..BarChart::default() });
    assert!(text.contains("&lt;script&gt;\u{fffd}") && text.contains("a&amp;b"), "{text}");
}

#[test]
fn zero_is_the_middle_colour_of_a_signed_table() {
    let value = |row: usize, column: usize| [[0.0, 3.0], [-1.0, 1.0]][row][column];
    let text = svg_text(&HeatMap { is_signed: true, ..heat_map(2, &value) });
    let cells: Vec<&str> = text.lines().filter(|line| line.starts_with("<rect")).skip(1).collect();
    assert!(cells[0].contains("#969696") && cells[1].contains("#CDEBFF"), "{:?}", &cells[..4]);
}

#[test]
fn a_huge_table_is_sampled() {
    let text = svg_text(&heat_map(1_000_000, &|row, column| row as f64 - column as f64));
    assert!(text.len() < 4 << 20);
    assert!(text.contains("800000"));
}

#[test]
fn empty_flat_and_extreme_data_are_drawn() {
    let cases = [
        vec![],
        vec![(0.0, 0.0)],
        vec![(1.0, 0.5), (2.0, 0.5)],
        vec![(1e-149, 1.0), (1e149, 1.0 + 1e-11)],
        vec![(-1e308, 1e308), (1e308, -1e308), (f64::NAN, f64::INFINITY), (5e-324, 5e-324)],
    ];
    for points in cases {
        for log in [false, true] {
            let chart = line_chart(points.clone(), log);
            assert!(!svg_text(&chart).contains("NaN"));
            assert!(png(&chart, None).unwrap().starts_with(b"\x89PNG"));
        }
    }
    for size in [0, 1] {
        assert!(!svg_text(&heat_map(size, &|_, _| f64::NAN)).contains("NaN"));
    }
}
