//! Numbers as they are written, and the fractions that they stand for.

use dashu_base::Abs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

/// No number may be larger, so that sums of payoffs stay within floating point.
const LARGEST: f64 = 1e150;
const MAX_LENGTH: usize = 10_000;
const MAX_EXPONENT: u64 = 400;

/// A decimal whose last place is this small was probably printed from a floating-point number.
const FLOAT_PLACE: f64 = 1e-14;

/// A sum that is further than this from 1, such as that of 0.3 three times, is more likely a slip than rounding.
const MOST_LOST: f64 = 0.035;

/// Probabilities that stand for no simple fractions are scaled if their sum is this near to 1.
const NEARLY_ONE: f64 = 1e-5;

pub(crate) struct Written {
    pub value: RBig,
    /// How far rounding may have moved it. A fraction or a whole number is exact.
    rounding: RBig,
}

impl Written {
    /// Reads `3`, `-1/3`, `.25` or `1e-3`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = |text: &str| {
            let is_plain =
                text.len() <= MAX_LENGTH && text.bytes().all(|byte| byte.is_ascii_digit());
            text.parse::<UBig>().ok().filter(|_| is_plain)
        };
        let size = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (value, rounding) = if let Some((over, under)) = size.split_once('/') {
            let under = digits(under).filter(|under| !under.is_zero())?;
            (RBig::from_parts(digits(over)?.into(), under), RBig::ZERO)
        } else {
            let (decimal, exponent) = cells::number::split_exponent(size)?;
            let (whole, part) = decimal.split_once('.').unwrap_or((decimal, ""));
            let figures = digits(&[whole, part].concat())?;
            let exponent =
                (exponent.unsigned_abs() <= MAX_EXPONENT).then_some(exponent)? - part.len() as i64;
            let power = UBig::from(10_u8).pow(exponent.unsigned_abs() as usize);
            if exponent < 0 {
                let half_place = RBig::from_parts(IBig::ONE, &power * 2_u8);
                (RBig::from_parts(figures.into(), power), half_place)
            } else {
                (RBig::from(figures * power), RBig::ZERO)
            }
        };
        let value = if text.starts_with('-') { -value } else { value };
        (nearest(&value).abs() <= LARGEST).then_some(Self { value, rounding })
    }

    /// A number that a program has worked out, and so has rounded a few times.
    pub fn computed(number: f64) -> Option<Self> {
        let value = RBig::try_from(number).ok().filter(|_| number.abs() <= LARGEST)?;
        let rounding = if number.fract() == 0.0 { 0.0 } else { 4.0 * f64::EPSILON * number.abs() };
        Some(Self { value, rounding: RBig::try_from(rounding).ok()? })
    }

    /// The fraction with the smallest denominator that would be written like this.
    pub fn simplest(&self) -> RBig {
        if self.rounding.is_zero() {
            return self.value.clone();
        }
        let of_float = self.value.clone().abs() / RBig::from(1_u64 << 52);
        let rounding = of_float.max(self.rounding.clone());
        RBig::simplest_in(&self.value - &rounding, &self.value + &rounding)
    }
}

pub(crate) fn nearest(fraction: &RBig) -> f64 {
    fraction.to_f64().value()
}

/// The probabilities that these numbers stand for, which add up to exactly 1, or what is wrong with them.
pub(crate) fn distribution(written: &[Written]) -> Result<Vec<RBig>, String> {
    let sum = |parts: &[RBig]| parts.iter().fold(RBig::ZERO, |sum, part| sum + part);
    let values = Vec::from_iter(written.iter().map(|number| number.value.clone()));
    if values.iter().any(|value| *value < RBig::ZERO) {
        return Err("a probability is negative".to_owned());
    }
    let roundings = Vec::from_iter(written.iter().map(|number| number.rounding.clone()));
    let are_floats =
        roundings.iter().any(|rounding| !rounding.is_zero() && nearest(rounding) < FLOAT_PLACE);
    let total = sum(&values);
    if total == RBig::ONE && !are_floats {
        return Ok(values);
    }
    let simplest = Vec::from_iter(written.iter().map(Written::simplest));
    if sum(&simplest) == RBig::ONE && nearest(&(&total - RBig::ONE)).abs() < MOST_LOST {
        return Ok(simplest);
    }
    let of_floats = if are_floats { written.len() as f64 * f64::EPSILON } else { 0.0 };
    if nearest(&(&total - RBig::ONE)).abs()
        <= (nearest(&sum(&roundings)) + of_floats).min(NEARLY_ONE)
    {
        return Ok(values.into_iter().map(|value| value / &total).collect());
    }
    Err(format!(
        "the probabilities add up to {}, and not to 1; write them in full, or as fractions such as 1/3",
        nearest(&total)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<String> {
        let written = Vec::from_iter(text.split(' ').map(|word| Written::parse(word).unwrap()));
        distribution(&written).ok().map(|fractions| base::words::joined(fractions, " "))
    }

    #[test]
    fn numbers_are_read_exactly() {
        let value = |text| Written::parse(text).map(|number| number.value.to_string());
        for (text, fraction) in
            [("-.25", "-1/4"), ("+2/6", "1/3"), ("1e19", "10000000000000000000"), ("3.", "3")]
        {
            assert_eq!(value(text).as_deref(), Some(fraction));
        }
        for text in ["", ".", "1/0", "--1", "1_0", "0x10", "nan", "1e999999", "1e200", "1/2/3"] {
            assert_eq!(value(text), None, "{text}");
        }
    }

    #[test]
    fn rounded_probabilities_become_the_simplest_fractions_that_fit() {
        assert_eq!(read(&["0.3333333333333333"; 3].join(" ")).unwrap(), "1/3 1/3 1/3");
        assert_eq!(read("0.16666666666666666 0.8333333333333334").unwrap(), "1/6 5/6");
        assert_eq!(read("0.333 0.333 1/3").unwrap(), "1/3 1/3 1/3");
        assert_eq!(read("0.33 0.67").unwrap(), "33/100 67/100");
        for wrong in
            ["0.5 0.4", "0.3 0.3 0.3", "1/3 1/3", "0.3330 0.3330 0.3330", "1.5 -0.5", "0 0"]
        {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }
}
