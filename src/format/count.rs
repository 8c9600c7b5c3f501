//! Counts as people write them.

/// Reads `1000`, `1_000`, `1,000`, `1e3`, `1.5e3` or `10^3`.
pub fn parse(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    let (digits, base, power) = match (text.split_once('^'), text.split_once('e')) {
        (Some((base, power)), _) => (Some(1), whole(base), whole(power)),
        (_, Some((mantissa, power))) => {
            let (before, after) = mantissa.split_once('.').unwrap_or((mantissa, ""));
            let after = after.trim_end_matches('0');
            let power = whole(power).and_then(|power| power.checked_sub(after.len() as u128));
            (whole(&format!("{before}{after}")), Some(10), power)
        }
        _ => (whole(&text), Some(1), Some(0)),
    };
    let (Some(digits), Some(base), Some(power)) = (digits, base, power) else {
        return Err("write a whole number, such as 1000, 1e9 or 2^30".into());
    };
    let factor = base.saturating_pow(power.try_into().unwrap_or(u32::MAX));
    digits.saturating_mul(factor).try_into().map_err(|_| "the most is 2^64 - 1".into())
}

/// Digits, perhaps in groups. After a comma there must be three, or it might be a decimal point.
fn whole(text: &str) -> Option<u128> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    let mut digits = text.chars().filter(|c| !matches!(c, '_' | ',')).map(|c| c.to_digit(10));
    let first = digits.next().filter(|_| is_grouped)??;
    digits.try_fold(first.into(), |number: u128, digit| {
        Some(number.saturating_mul(10).saturating_add(digit?.into()))
    })
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn counts_are_exact_or_refused() {
        for text in ["1500", "+1500", "1_500", "1,500", "15e2", "1.5E+3", "1.50000e3", "1500^1"] {
            assert_eq!(parse(text), Ok(1500), "{text}");
        }
        assert_eq!((parse("2^63"), parse("1e19")), (Ok(1 << 63), Ok(10_u64.pow(19))));
        for text in ["", "-1", "1.5", "1,5", "1e-3", "1.25e1", "e9", "2^", "2^3^4", "ten"] {
            assert!(parse(text).unwrap_err().contains("whole number"), "{text}");
        }
        for text in ["2^64", "2e19", "18446744073709551616", "9^99999999999"] {
            assert!(parse(text).unwrap_err().contains("the most"), "{text}");
        }
    }
}
