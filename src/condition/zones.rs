//! Time zones for `now.getHours("Europe/Berlin")` and its kin.
//!
//! The CEL library's table of zones is 60,000 pointers, which the loader would patch in every process:
//! a quarter of a hook's time. So the build leaves that table out, and zones come from jiff's packed one.

use cel::{
    ExecutionError,
    common::{
        types::{CelString, CelTimestamp},
        value::CowVal,
    },
};
use chrono::FixedOffset;
use jiff::{Timestamp, tz::TimeZoneDatabase};

/// `time.getHours(zone)` becomes `@in_zone(time, zone).getHours()`.
pub const IN_ZONE: &str = "@in_zone";

pub const GETTERS: [&str; 10] = [
    "getFullYear",
    "getMonth",
    "getDayOfYear",
    "getDayOfMonth",
    "getDate",
    "getDayOfWeek",
    "getHours",
    "getMinutes",
    "getSeconds",
    "getMilliseconds",
];

pub fn in_zone<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> Result<CowVal<'b, 'v>, ExecutionError> {
    let failure = |cause| ExecutionError::function_error("timezone", cause);
    let operands = args[0].downcast_ref::<CelTimestamp>().zip(args[1].downcast_ref::<CelString>());
    let (time, zone) = operands.ok_or_else(|| failure("it needs a time and a name".into()))?;
    let (time, zone) = (time.inner(), zone.inner());
    let offset = seconds_east(zone, time.timestamp()).and_then(FixedOffset::east_opt);
    let offset = offset.ok_or_else(|| failure(format!("unknown time zone {zone}")))?;
    Ok(CowVal::owned(CelTimestamp::from(time.with_timezone(&offset))))
}

/// A zone is an IANA name, an offset such as `-03:30`, or empty for UTC.
fn seconds_east(zone: &str, at: i64) -> Option<i32> {
    if let Some((hours, minutes)) = zone.split_once(':') {
        let minutes = minutes.parse::<i32>().ok().filter(|minutes| (0..60).contains(minutes))?;
        let sign = if hours.starts_with('-') { -1 } else { 1 };
        return Some(i32::from(hours.parse::<i8>().ok()?) * 3600 + sign * minutes * 60);
    }
    // The bundled table and not the machine's, so that every sidecar gives one answer.
    let zone = TimeZoneDatabase::bundled().get(if zone.is_empty() { "UTC" } else { zone }).ok()?;
    Some(zone.to_offset(Timestamp::from_second(at).ok()?).seconds())
}
