//! Numbers as people write them, reduced to one plain spelling: `-12.5e-2`, or two of those with `/`.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// The decimal mark. The other of the two may set off thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumString)]
#[serde(rename_all = "kebab-case")]
#[strum(ascii_case_insensitive, parse_err_ty = String, parse_err_fn = unknown)]
#[non_exhaustive]
pub enum Decimal {
    /// `1,234.5`
    #[strum(serialize = "point", serialize = "dot", serialize = ".")]
    Point,
    /// `1.234,5`
    #[strum(serialize = "comma", serialize = ",")]
    Comma,
}

fn unknown(name: &str) -> String {
    format!("there is no decimal mark {name:?}; choose point or comma")
}

/// The currency signs that may stand beside a number.
pub const CURRENCIES: [char; 9] = ['$', '€', '£', '¥', '￥', '元', '₹', '₩', '₽'];

const FRACTION_SIGNS: [(char, &str); 5] =
    [('½', "1/2"), ('⅓', "1/3"), ('⅔', "2/3"), ('¼', "1/4"), ('¾', "3/4")];

/// The plain spelling of `text`, if it is a number when written with this decimal mark.
pub fn plain(text: &str, mark: Decimal) -> Option<Cow<'_, str>> {
    if is_plain_decimal(text) && (mark == Decimal::Point || !text.contains('.')) {
        return Some(Cow::Borrowed(text));
    }
    if let Some(percent) = text.strip_suffix('%').filter(|rest| !rest.contains(['e', 'E', '.']))
        && is_plain_decimal(percent)
    {
        return Some(Cow::Owned([percent, "e-2"].concat()));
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

/// The plain spelling of `text` with whichever decimal mark fits it. A point is tried first.
pub fn any(text: &str) -> Option<Cow<'_, str>> {
    plain(text, Decimal::Point).or_else(|| plain(text, Decimal::Comma))
}

/// About what `text` is worth, with whichever decimal mark fits it.
pub fn value(text: &str) -> Option<f64> {
    let plain = any(text)?;
    let (top, bottom) = plain.split_once('/').unwrap_or((&plain, "1"));
    Some(top.parse::<f64>().ok()? / bottom.parse::<f64>().ok()?)
}

/// Whether `text` is a number with either decimal mark.
pub fn is_number(text: &str) -> bool {
    any(text).is_some()
}

/// Whether `text` is made of numbers and signs, like `-2`, `(3, -3)` or `6-4`.
pub fn is_figure(text: &str) -> bool {
    text.contains(char::is_numeric) && !text.contains(char::is_alphabetic) || is_number(text)
}

/// `text` without the currency signs and spaces around it.
pub fn without_currency(text: &str) -> &str {
    text.trim_matches(|c: char| CURRENCIES.contains(&c) || c.is_whitespace())
}

pub(crate) fn is_currency(text: &str) -> bool {
    text.ends_with(CURRENCIES) && without_currency(text).is_empty()
}

/// Whether `text` is one or more dashes, perhaps beside a currency sign.
pub fn is_dash(text: &str) -> bool {
    let dashes = without_currency(text);
    !dashes.is_empty() && dashes.chars().all(|c| ascii_twin(c) == '-')
}

fn ascii_twin(c: char) -> char {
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
pub fn split_exponent(text: &str) -> Option<(&str, i64)> {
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
