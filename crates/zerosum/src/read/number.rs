//! Numbers as people write them, reduced to one plain spelling: `-12.5e-2`, or two of those with `/`.

use std::borrow::Cow;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::problem::MAX_LENGTH;
use super::{Decimal, Problem, excerpt};

pub(super) const CURRENCIES: [char; 9] = ['$', '€', '£', '¥', '￥', '元', '₹', '₩', '₽'];

const FRACTION_SIGNS: [(char, &str); 5] =
    [('½', "1/2"), ('⅓', "1/3"), ('⅔', "2/3"), ('¼', "1/4"), ('¾', "3/4")];

/// What spreadsheets and programs write where a number is missing.
const MISSING: [&str; 12] = [
    "nan", "inf", "infinity", "∞", "na", "n/a", "null", "#n/a", "#div/0!", "#value!", "#ref!",
    "#num!",
];

/// The plain spelling of `text`, if it is a number when written with this decimal mark.
pub(super) fn plain(text: &str, mark: Decimal) -> Option<Cow<'_, str>> {
    if is_plain_decimal(text) && (mark == Decimal::Point || !text.contains('.')) {
        return Some(Cow::Borrowed(text));
    }
    if mark == Decimal::Comma && !text.contains('.') && !text.ends_with(',') {
        let pointed = text.replacen(',', ".", 1);
        if is_plain_decimal(&pointed) {
            return Some(Cow::Owned(pointed));
        }
    }
    if !text.contains(char::is_numeric) {
        return None;
    }
    let mut text: String = text.chars().map(ascii_twin).collect();
    if let Some((sign, fraction)) = FRACTION_SIGNS.iter().find(|(sign, _)| text.ends_with(*sign)) {
        text = format!("{} {fraction}", text.trim_end_matches(*sign));
    }
    let (text, percent) = text.strip_suffix('%').map_or((text.as_str(), false), |t| (t, true));
    let plain = match text.split_once('/') {
        Some(_) if percent => return None,
        Some((top, bottom)) => match mixed(top, bottom) {
            Some(fraction) => fraction,
            None => format!("{}/{}", decimal(top, mark, 0)?, decimal(bottom, mark, 0)?),
        },
        None => decimal(text, mark, if percent { -2 } else { 0 })?,
    };
    Some(Cow::Owned(plain))
}

/// The plain spelling of a mixed fraction like `-1 1/2` or `1-1/2`, from the parts around its bar.
fn mixed(top: &str, bottom: &str) -> Option<String> {
    let (whole, top) = top.rsplit_once([' ', '-'])?;
    let sign = if whole.starts_with('-') { "-" } else { "" };
    let count = |text: &str| text.parse::<u32>().ok().filter(|_| all_digits(text)).map(u64::from);
    let [whole, top, bottom] = [count(unsigned(whole).trim())?, count(top)?, count(bottom)?];
    (top < bottom).then(|| format!("{sign}{}/{bottom}", whole * bottom + top))
}

/// About what `text` is worth, with whichever decimal mark fits it.
pub(super) fn value(text: &str) -> Option<f64> {
    let plain = plain(text, Decimal::Point).or_else(|| plain(text, Decimal::Comma))?;
    nearest(&plain).ok().map(|(value, _)| value)
}

/// Whether `text` is a number with either decimal mark.
pub(super) fn is_number(text: &str) -> bool {
    plain(text, Decimal::Point).is_some() || plain(text, Decimal::Comma).is_some()
}

/// Whether `text` stands where a number was meant, like `NaN`.
pub(super) fn is_missing(text: &str) -> bool {
    let word = text.trim_start_matches(|c| matches!(ascii_twin(c), '+' | '-'));
    MISSING.iter().any(|missing| missing.eq_ignore_ascii_case(word))
}

/// Why `text`, which `plain` refused, is no payoff.
pub(super) fn diagnose(text: &str) -> Problem {
    if text.is_empty() {
        Problem::EmptyCell
    } else if matches!(text, "..." | "…" | "⋮") {
        Problem::Abridged
    } else if is_missing(text) {
        Problem::NotFinite(excerpt(text))
    } else if is_number(text) {
        Problem::MixedDecimalMarks(excerpt(text))
    } else {
        Problem::NotANumber(excerpt(text))
    }
}

pub(super) fn ascii_twin(c: char) -> char {
    match c {
        '−' | '‐'..='—' | '﹣' => '-',
        '⁄' | '∕' => '/',
        '’' => '\'',
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn is_plain_decimal(text: &str) -> bool {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let text = unsigned(text);
    let whole = digits(text);
    let (fraction, rest) = match text[whole..].strip_prefix('.') {
        Some(rest) => (digits(rest), &rest[digits(rest)..]),
        None => (0, &text[whole..]),
    };
    let exponent = rest.strip_prefix(['e', 'E']).map(unsigned);
    whole + fraction > 0
        && (rest.is_empty() || exponent.is_some_and(|power| !power.is_empty() && all_digits(power)))
}

/// Splits off the power of ten. One too long for an `i32` is far out of range either way.
fn split_exponent(text: &str) -> Option<(&str, i64)> {
    let Some((mantissa, power)) = text.split_once(['e', 'E']) else { return Some((text, 0)) };
    let extreme = if power.starts_with('-') { i32::MIN } else { i32::MAX };
    let valid = !unsigned(power).is_empty() && all_digits(unsigned(power));
    valid.then(|| (mantissa, power.parse().unwrap_or(extreme).into()))
}

/// One decimal, times 10^shift, without its currency sign and its thousands separators.
fn decimal(text: &str, mark: Decimal, shift: i64) -> Option<String> {
    let text = text.trim().trim_matches(CURRENCIES).trim();
    let sign = if text.starts_with('-') { "-" } else { "" };
    let (mantissa, power) = split_exponent(unsigned(text).trim_start_matches(CURRENCIES).trim())?;
    let (point, other) = if mark == Decimal::Point { ('.', ',') } else { (',', '.') };
    let (whole, fraction) = mantissa.split_once(point).unwrap_or((mantissa, ""));
    let groups: Vec<&str> = whole.split([other, ' ', '\'']).collect();
    let in_thousands = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let whole = groups.concat();
    let valid = (groups.len() == 1 || in_thousands)
        && all_digits(&whole)
        && all_digits(fraction)
        && whole.len() + fraction.len() > 0
        && !mantissa.ends_with(',');
    valid.then(|| match power + shift {
        0 => format!("{sign}{whole}.{fraction}"),
        power => format!("{sign}{whole}.{fraction}e{power}"),
    })
}

/// The `f64` nearest to a plain spelling, and whether it is surely exact.
pub(super) fn nearest(plain: &str) -> Result<(f64, bool), Problem> {
    if plain.len() > MAX_LENGTH {
        return Err(Problem::TooManyDigits);
    }
    let out_of_range = || Problem::OutOfRange(excerpt(plain));
    if let Some((top, bottom)) = plain.split_once('/') {
        // Such whole numbers are floats, and a quotient of floats is correctly rounded.
        let whole = |part: &str| part.trim_end_matches('.').parse::<i32>().ok().map(f64::from);
        if let Some((top, bottom)) = whole(top).zip(whole(bottom).filter(|&bottom| bottom > 0.0)) {
            return Ok((top / bottom, false));
        }
        // Either part may be past the range of a float, but must be small enough to work out.
        let is_moderate = |(highest, _): (i64, i64)| highest.unsigned_abs() <= MAX_LENGTH as u64;
        let [above, below] = [top, bottom].map(powers);
        if below.is_none() {
            return Err(Problem::NotFinite(excerpt(&plain.replace("./", "/"))));
        } else if !above.into_iter().chain(below).all(is_moderate) {
            return Err(out_of_range());
        }
        let value = exact(plain).to_f64().value();
        let in_range = value.is_finite() && (value != 0.0 || above.is_none());
        return if in_range { Ok((value, false)) } else { Err(out_of_range()) };
    }
    let value: f64 = plain.parse().map_err(|_| Problem::NotANumber(excerpt(plain)))?;
    if value == 0.0 {
        let mut mantissa = plain.bytes().take_while(|byte| !matches!(byte, b'e' | b'E'));
        let vanished = mantissa.any(|byte| matches!(byte, b'1'..=b'9'));
        return if vanished { Err(out_of_range()) } else { Ok((0.0, true)) };
    }
    // Decimals of up to 15 digits round to different floats. So if the float is itself such a
    // decimal, as a small count of sixteenths is, then it is the one that was written.
    let is_short = |parts: f64, below: f64| value.abs() < below && (value * parts).fract() == 0.0;
    let is_exact = plain.len() <= 15 && (is_short(1.0, 1e15) || is_short(16.0, 1e11));
    if value.is_finite() { Ok((value, is_exact)) } else { Err(out_of_range()) }
}

/// The powers of ten of a plain decimal's first significant digit, and of its last written one.
/// Zero and fractions have none.
pub(super) fn powers(plain: &str) -> Option<(i64, i64)> {
    let (mantissa, power) = split_exponent(plain).filter(|_| !plain.contains('/'))?;
    let (whole, fraction) = unsigned(mantissa).split_once('.').unwrap_or((unsigned(mantissa), ""));
    let zeros = whole.bytes().chain(fraction.bytes()).position(|digit| digit != b'0')?;
    Some((power + whole.len() as i64 - 1 - zeros as i64, power - fraction.len() as i64))
}

/// The fraction that a plain spelling stands for. `nearest` must have accepted it.
pub(super) fn exact(plain: &str) -> RBig {
    if let Some((top, bottom)) = plain.split_once('/') {
        return exact(top) / exact(bottom);
    }
    let (mantissa, power) = split_exponent(plain).expect("the spelling is plain");
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: IBig = [whole, fraction].concat().parse().expect("the spelling is plain");
    // Zero is in range whatever its exponent, which must then not be worked out.
    let power = if digits.is_zero() { 0 } else { power - fraction.len() as i64 };
    let scale = UBig::from(10_u8).pow(power.unsigned_abs() as usize);
    if power < 0 { RBig::from_parts(digits, scale) } else { RBig::from(digits * scale) }
}
