//! Records as they lie in a spool and travel to the control plane. `journal.proto` has the layout.

use memchr::memmem;
use prost::Message;

use crate::proto::JournalRecord;

/// No UTF-8 holds its first or last byte, so an agent's text cannot pass for a frame.
const MARKER: [u8; 4] = *b"\xffSG\xfe";
const HEADER_BYTES: usize = 12;

/// Adds a record to `frames`.
pub fn write(record: &JournalRecord, frames: &mut Vec<u8>) {
    let start = frames.len();
    frames.extend_from_slice(&[0; HEADER_BYTES]);
    // A Vec grows as needed, which is all that encoding can fail on.
    let _ = record.encode(frames);
    let (header, body) = frames[start..].split_at_mut(HEADER_BYTES);
    let words = [MARKER, (body.len() as u32).to_le_bytes(), crc32fast::hash(body).to_le_bytes()];
    header.copy_from_slice(words.as_flattened());
}

#[allow(clippy::large_enum_variant, reason = "nearly every frame is a record")]
pub enum Frame<'a> {
    /// A record, and the bytes that it was decoded from.
    Record(JournalRecord, &'a [u8]),
    /// This many bytes hold no record.
    Damaged(usize),
}

/// Reads every sound record. After damage it goes on at the next marker.
pub fn read(mut frames: &[u8]) -> impl Iterator<Item = Frame<'_>> {
    // False markers with long lengths could have the same bytes checksummed again and again.
    let mut patience = 8 * frames.len();
    std::iter::from_fn(move || {
        let after_first = frames.get(1..)?;
        if let Some((checksum, body)) = split(frames).filter(|(_, body)| body.len() <= patience) {
            if crc32fast::hash(body) == checksum
                && let Ok(record) = JournalRecord::decode(body)
            {
                frames = &frames[HEADER_BYTES + body.len()..];
                return Some(Frame::Record(record, body));
            }
            patience -= body.len();
        }
        let damaged = memmem::find(after_first, &MARKER).map_or(frames.len(), |at| at + 1);
        frames = &frames[damaged..];
        Some(Frame::Damaged(damaged))
    })
}

fn split(frames: &[u8]) -> Option<(u32, &[u8])> {
    let (length, rest) = frames.strip_prefix(&MARKER)?.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let body = rest.get(..u32::from_le_bytes(*length) as usize).filter(|body| !body.is_empty())?;
    Some((u32::from_le_bytes(*checksum), body))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::StdRng};

    use super::*;
    use crate::proto::DecideRequest;

    #[test]
    fn mutated_frames_lose_only_the_records_that_were_touched_and_every_byte_is_accounted_for() {
        let mut rng = StdRng::seed_from_u64(7);
        for _ in 0..2000 {
            let (mut frames, mut written, mut untouched) = (Vec::new(), Vec::new(), Vec::new());
            for time in 1..20 {
                let tool = "t".repeat(rng.random_range(0..200));
                let request = Some(DecideRequest { tool, ..Default::default() });
                let record = JournalRecord { time, request, ..Default::default() };
                let start = frames.len();
                write(&record, &mut frames);
                let at = rng.random_range(start..frames.len());
                match rng.random_range(0..30) {
                    0 => frames[at] ^= 1 << rng.random_range(0..8),
                    1 => frames.truncate(at),
                    2 => frames[at..].fill(0),
                    3 => drop(frames.splice(at..at, MARKER)),
                    4 => drop(frames.splice(at..at, rng.random::<[u8; 9]>())),
                    5 => drop(frames.drain(at..=at)),
                    _ => untouched.push(record.clone()),
                }
                written.push(record);
            }
            let (mut found, mut bytes) = (Vec::new(), 0);
            for frame in read(&frames) {
                match frame {
                    Frame::Record(record, body) => {
                        bytes += HEADER_BYTES + body.len();
                        found.push(record);
                    }
                    Frame::Damaged(damaged) => bytes += damaged,
                }
            }
            assert_eq!(bytes, frames.len());
            assert!(untouched.iter().all(|record| found.contains(record)));
            assert!(found.iter().all(|record| written.contains(record)));
            assert!(found.is_sorted_by(|one, next| one.time < next.time));
        }
    }
}
