//! Durations, sizes and counts, as people write them.

use std::time::Duration;

const MB: u64 = 1 << 20;

fn quantity(text: &str, units: &[(&[&str], f64)]) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic())?);
    let (_, factor) = units.iter().find(|(names, _)| names.contains(&unit))?;
    Some(number.trim().parse::<f64>().ok()? * factor)
}

pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let units: &[(&[&str], f64)] = &[
        (&["ms"], 1e-3),
        (&["s", "sec", "second", "seconds"], 1.0),
        (&["m", "min", "minute", "minutes"], 60.0),
        (&["h"], 3600.0),
    ];
    match quantity(text, units) {
        Some(seconds) if (1e-3..=1e7).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        Some(_) => Err("a duration must be between 1ms and 100 days".into()),
        None => Err("expected a number and a unit, such as 500ms, 2s or 10m".into()),
    }
}

/// `1000`, `1_000` or `1e3`, and at least 1.
pub fn parse_count(text: &str) -> Result<u64, String> {
    let text = text.replace(['_', ','], "");
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let count =
        || digits.parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(exponent.parse().ok()?)?);
    count().filter(|count| *count > 0).ok_or_else(|| "expected a whole number of at least 1".into())
}

/// A megabyte is 2^20 bytes, as it is for judges.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let units: &[(&[&str], f64)] = &[
        (&["k", "kb", "kib", "kilobytes"], 1024.0),
        (&["m", "mb", "mib", "megabytes"], MB as f64),
        (&["g", "gb", "gib", "gigabyte", "gigabytes"], (MB << 10) as f64),
    ];
    match quantity(text, units) {
        Some(bytes) if (MB as f64..=(MB << 20) as f64).contains(&bytes) => Ok(bytes as u64),
        Some(_) => Err("a size must be between 1MB and 1024GB".into()),
        None => Err("expected a number and a unit, such as 256MB or 1GB".into()),
    }
}

pub fn duration(time: Duration) -> String {
    let trimmed = |number: String| number.trim_end_matches('0').trim_end_matches('.').to_owned();
    match time.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{} ms", trimmed(format!("{:.2}", seconds * 1e3))),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{} s", trimmed(format!("{seconds:.2}"))),
    }
}

pub fn size(bytes: u64) -> String {
    match bytes {
        _ if bytes < 10 * MB && !bytes.is_multiple_of(MB) => {
            format!("{:.1} MB", bytes as f64 / MB as f64)
        }
        _ => format!("{} MB", (bytes + MB / 2) / MB),
    }
}

/// `1,234`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 case`, `1,234 cases`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `digits` / 10^`decimals`, with zeros dropped from its end down to `least` decimals.
pub fn decimal(digits: i128, decimals: u32, least: u32) -> String {
    let padded = format!("{:01$}", digits.unsigned_abs(), decimals as usize + 1);
    let (whole, fraction) = padded.split_at(padded.len() - decimals as usize);
    let kept = fraction.trim_end_matches('0').len().max(least as usize);
    let (sign, point) = (if digits < 0 { "-" } else { "" }, if kept > 0 { "." } else { "" });
    format!("{sign}{whole}{point}{}", &fraction[..kept])
}
