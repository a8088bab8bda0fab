//! Times, ages and sizes as people type them.

use jiff::{SignedDuration, Span, SpanRelativeTo, Timestamp, civil::DateTime, tz::TimeZone};

/// Reads an RFC 3339 time, a date or time in UTC, or an age such as `90m` or `7d`.
pub fn parse_time(text: &str) -> Result<Timestamp, String> {
    let text = text.trim();
    let in_utc = || TimeZone::UTC.to_timestamp(text.parse::<DateTime>().ok()?).ok();
    let ago = || Timestamp::now().checked_sub(parse_age(text).ok()?).ok();
    // A URL turns the `+` of an offset into a space.
    let with_offset = || text.replace(' ', "+").parse().ok();
    text.parse().ok().or_else(in_utc).or_else(ago).or_else(with_offset).ok_or_else(|| {
        format!("{text:?} is not a time; write it like 2027-01-31T09:00:00Z, 2027-01-31, 90m or 7d")
    })
}

/// Reads a length of time, which may be zero.
pub fn parse_duration(text: &str) -> Result<SignedDuration, String> {
    let span = text.trim().parse::<Span>().ok().filter(|span| !span.is_negative());
    span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()).ok_or_else(
        || format!("{text:?} is not a length of time; write it like 2s, 90m, 12h or 30d"),
    )
}

pub fn parse_age(text: &str) -> Result<SignedDuration, String> {
    let age = Some(parse_duration(text)?).filter(SignedDuration::is_positive);
    age.ok_or_else(|| format!("{text:?} is no time at all; write it like 90m, 12h or 30d"))
}

/// At least a megabyte, so that the largest entry fits many times.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let size = text.parse::<bytesize::ByteSize>().map(|size| size.as_u64());
    size.ok().filter(|&bytes| bytes >= 1_000_000).ok_or_else(|| {
        format!("{text:?} is not a size of 1MB or more; write it like 64MiB or 10GB")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_write_them() {
        let midnight = "2027-01-31T00:00:00Z".parse::<Timestamp>().unwrap();
        for text in [
            "2027-01-31",
            "2027-01-31 00:00",
            "2027-01-31T02:00:00+02:00",
            "2027-01-31T02:00:00 02:00",
        ] {
            assert_eq!(parse_time(text), Ok(midnight), "{text}");
        }
        let week_ago = parse_time("7d").unwrap();
        assert_eq!(Timestamp::now().duration_since(week_ago).as_hours(), 7 * 24);
        assert!(parse_time("yesterday").unwrap_err().contains("90m"));
    }

    #[test]
    fn a_bound_that_would_keep_nothing_is_refused() {
        assert_eq!((parse_size("64Mi"), parse_size("2 GB")), (Ok(64 << 20), Ok(2_000_000_000)));
        assert!(parse_size("64").is_err() && parse_age("0d").is_err() && parse_age("30").is_err());
    }
}
