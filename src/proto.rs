//! The messages and services of `proto/sidegate/v1`.
#![allow(clippy::large_enum_variant)]

use std::time::Duration;

use prost::Message;
use tonic::codec::BufferSettings;
use tonic_prost::{ProstDecoder, ProstEncoder};

tonic::include_proto!("sidegate.v1");

/// What the reflection service hands out.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

/// How often each end of the policy stream sends a heartbeat.
pub const HEARTBEAT: Duration = Duration::from_secs(1);
/// After this long without a message, either end gives the stream up.
pub const SILENCE: Duration = Duration::from_secs(4);

/// Prost's codec with buffers that start small. Its own take 16 KiB for each call and each open stream.
#[derive(Default)]
pub struct Codec<T, U>(std::marker::PhantomData<(T, U)>);

fn buffers() -> BufferSettings {
    BufferSettings::new(256, 32 << 10)
}

impl<T, U> tonic::codec::Codec for Codec<T, U>
where
    T: Message + 'static,
    U: Message + Default + 'static,
{
    type Encode = T;
    type Decode = U;
    type Encoder = ProstEncoder<T>;
    type Decoder = ProstDecoder<U>;

    fn encoder(&mut self) -> Self::Encoder {
        ProstEncoder::new(buffers())
    }

    fn decoder(&mut self) -> Self::Decoder {
        ProstDecoder::new(buffers())
    }
}
