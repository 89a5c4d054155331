//! Pictures for `--plot`, as SVG or PNG, drawn with an embedded font.

mod bars;
mod heat_map;
mod intervals;
mod legend;
mod lines;
mod pen;
mod pocket_card;
mod pocket_table;
mod sheet;
mod tree;

use std::io;
use std::path::PathBuf;
use std::str::FromStr;

use base::FileError;
use plotters::prelude::{BitMapBackend, SVGBackend};

pub use self::bars::BarChart;
pub use self::heat_map::HeatMap;
pub use self::intervals::IntervalChart;
pub use self::lines::{LineChart, Series, Stroke};
pub use self::pocket_card::PocketCard;
pub use self::pocket_table::{Block, PocketTable};
pub use self::sheet::Chart;
use self::sheet::{SIZE, Sheet};
pub use self::tree::TreeChart;

/// A PNG has this many pixels to each of an SVG's, to stay sharp on dense screens.
const PNG_SCALE: u32 = 2;

/// The value of `--plot`: `#[arg(long, value_name = "FILE.svg|png")] plot: Option<PlotFile>`.
#[derive(Clone, Debug)]
pub struct PlotFile {
    pub path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Svg,
    Png,
}

impl FromStr for PlotFile {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let path = PathBuf::from(name);
        let format = match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Format::Svg,
            Some(extension) if extension.eq_ignore_ascii_case("png") => Format::Png,
            _ => return Err("the name must end in .svg or .png"),
        };
        Ok(Self { path, format })
    }
}

impl PlotFile {
    /// Draws the chart, under this `title` if one is given, and writes the file whole.
    pub fn save(&self, chart: &impl Chart, title: Option<&str>) -> Result<(), FileError> {
        let picture = match self.format {
            Format::Svg => svg(chart, title),
            Format::Png => png(chart, title),
        };
        base::files::write(&self.path, &picture.map_err(FileError::writing(&self.path))?)
    }
}

fn svg(chart: &impl Chart, title: Option<&str>) -> io::Result<Vec<u8>> {
    let mut text = String::new();
    Sheet::paint(SVGBackend::with_string(&mut text, chart.size()), 1, chart, title)?;
    Ok(text.into_bytes())
}

fn png(chart: &impl Chart, title: Option<&str>) -> io::Result<Vec<u8>> {
    let (width, height) = (chart.size().0 * PNG_SCALE, chart.size().1 * PNG_SCALE);
    let mut pixels = vec![0; (3 * width * height) as usize];
    Sheet::paint(
        BitMapBackend::with_buffer(&mut pixels, (width, height)),
        PNG_SCALE,
        chart,
        title,
    )?;

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    // Filters save only a fifth on flat colours, and would need `png` optimised in the first build.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}

#[cfg(test)]
mod tests;
