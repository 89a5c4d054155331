//! What a plain spelling from [`cells::number`] is worth, as a float and as a fraction.

use cells::number::split_exponent;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::problem::MAX_LENGTH;
use super::{Problem, excerpt};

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
    let mantissa = mantissa.trim_start_matches(['+', '-']);
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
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
