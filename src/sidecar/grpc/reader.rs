//! Splits a request body into messages. A large one stays unread until it fits the memory budget.

use bytes::{Buf, Bytes, BytesMut};
use http_body_util::BodyExt;
use hyper::body::{Body as _, Incoming};
use prost::Message;
use tokio::time::timeout;
use tonic::{Status, metadata::MetadataValue};

use super::{MemoryBudget, PREFIX_BYTES, budget::Reservation};
use crate::limits::{LARGE_REQUEST_BYTES, LARGE_REQUEST_READ_TIMEOUT, REQUEST_BYTES};

pub(crate) struct MessageReader {
    body: Incoming,
    /// The unread part of the last frame.
    chunk: Bytes,
}

pub(crate) struct EncodedMessage {
    pub(crate) bytes: Bytes,
    reservation: Option<Reservation>,
}

impl EncodedMessage {
    /// Hold the reservation for as long as the decoded message.
    pub(crate) fn decode<T: Message + Default>(self) -> Result<(T, Option<Reservation>), Status> {
        let message =
            T::decode(&self.bytes[..]).map_err(|error| Status::internal(error.to_string()));
        Ok((message?, self.reservation))
    }
}

impl MessageReader {
    pub(crate) fn new(body: Incoming) -> Self {
        Self { body, chunk: Bytes::new() }
    }

    /// The only message of a unary request.
    pub(crate) async fn read_unary(
        mut self,
        budget: &MemoryBudget,
    ) -> Result<EncodedMessage, Status> {
        self.read_message(budget, true).await?.ok_or_else(build_framing_error)
    }

    /// The next message of a stream, or `None` at its end.
    pub(crate) async fn read_next(
        &mut self,
        budget: &MemoryBudget,
    ) -> Result<Option<EncodedMessage>, Status> {
        self.read_message(budget, false).await
    }

    async fn read_message(
        &mut self,
        budget: &MemoryBudget,
        is_last: bool,
    ) -> Result<Option<EncodedMessage>, Status> {
        if !self.fill_chunk().await? {
            return Ok(None);
        }
        let mut prefix = self.read_exact(PREFIX_BYTES).await?;
        let (flag, length) = (prefix.get_u8(), prefix.get_u32() as usize);
        check_prefix(flag, length)?;
        let mut read_payload = async || {
            let bytes = self.read_exact(length).await?;
            if is_last && self.fill_chunk().await? { Err(build_framing_error()) } else { Ok(bytes) }
        };
        if length <= LARGE_REQUEST_BYTES {
            return Ok(Some(EncodedMessage { bytes: read_payload().await?, reservation: None }));
        }
        // Boxed, so that the future of an ordinary call stays small.
        Box::pin(read_large_message(budget, length, read_payload())).await.map(Some)
    }

    async fn read_exact(&mut self, length: usize) -> Result<Bytes, Status> {
        if self.chunk.len() >= length {
            return Ok(self.chunk.split_to(length));
        }
        let mut bytes = BytesMut::with_capacity(length);
        while bytes.len() < length {
            if !self.fill_chunk().await? {
                return Err(build_framing_error());
            }
            bytes.extend_from_slice(
                &self.chunk.split_to(self.chunk.len().min(length - bytes.len())),
            );
        }
        Ok(bytes.freeze())
    }

    /// False at the end of the body.
    async fn fill_chunk(&mut self) -> Result<bool, Status> {
        while self.chunk.is_empty()
            && !self.body.is_end_stream()
            && let Some(frame) = self.body.frame().await
        {
            let frame = frame.map_err(|error| Status::from_error(error.into()))?;
            self.chunk = frame.into_data().unwrap_or_default();
        }
        Ok(!self.chunk.is_empty())
    }
}

/// The timeout keeps a stalled sender from holding its reservation.
async fn read_large_message(
    budget: &MemoryBudget,
    length: usize,
    payload: impl Future<Output = Result<Bytes, Status>>,
) -> Result<EncodedMessage, Status> {
    let reservation = Some(budget.reserve_bytes(length).await?);
    let bytes = timeout(LARGE_REQUEST_READ_TIMEOUT, payload).await.map_err(|_| {
        Status::deadline_exceeded(format!(
            "the request of {length} bytes did not arrive within {LARGE_REQUEST_READ_TIMEOUT:?}"
        ))
    })??;
    Ok(EncodedMessage { bytes, reservation })
}

fn check_prefix(compression_flag: u8, length: usize) -> Result<(), Status> {
    match compression_flag {
        0 if length <= REQUEST_BYTES => Ok(()),
        0 => Err(Status::resource_exhausted(format!(
            "the request is over the limit of {REQUEST_BYTES} bytes"
        ))),
        1 => {
            let mut status =
                Status::unimplemented("the request is compressed: turn compression off");
            status
                .metadata_mut()
                .insert("grpc-accept-encoding", MetadataValue::from_static("identity"));
            Err(status)
        }
        _ => Err(build_framing_error()),
    }
}

fn build_framing_error() -> Status {
    Status::internal("the request body has a missing, partial or surplus gRPC message")
}
