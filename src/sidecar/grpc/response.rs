//! Encodes responses.

use std::convert::Infallible;

use bytes::{BufMut, Bytes};
use futures::Stream;
use http::{HeaderMap, HeaderName, HeaderValue, header::CONTENT_TYPE};
use http_body_util::StreamBody;
use hyper::body::Frame;
use prost::Message;
use tonic::{
    Status,
    body::Body,
    codec::{Codec as _, EncodeBody},
    metadata::GRPC_CONTENT_TYPE,
};

use super::PREFIX_BYTES;
use crate::proto::Codec;

pub(crate) fn build_unary_response(message: &impl Message) -> http::Response<Body> {
    let length = message.encoded_len();
    let mut bytes = Vec::with_capacity(PREFIX_BYTES + length);
    bytes.put_u8(0);
    bytes.put_u32(length as u32);
    message.encode_raw(&mut bytes);
    let trailers = header(
        const { HeaderName::from_static("grpc-status") },
        const { HeaderValue::from_static("0") },
    );
    let frames = [Frame::data(Bytes::from(bytes)), Frame::trailers(trailers)];
    let frames = futures::stream::iter(frames.map(Ok::<_, Infallible>));
    build_response(Body::new(StreamBody::new(frames)))
}

pub(crate) fn build_stream_response<T: Message + Default + 'static>(
    messages: impl Stream<Item = Result<T, Status>> + Send + 'static,
) -> http::Response<Body> {
    let encoder = Codec::<T, ()>::default().encoder();
    build_response(Body::new(EncodeBody::new_server(
        encoder,
        messages,
        None,
        Default::default(),
        None,
    )))
}

fn build_response(body: Body) -> http::Response<Body> {
    let mut response = http::Response::new(body);
    *response.headers_mut() = header(CONTENT_TYPE, GRPC_CONTENT_TYPE);
    response
}

fn header(name: HeaderName, value: HeaderValue) -> HeaderMap {
    let mut headers = HeaderMap::with_capacity(1);
    headers.insert(name, value);
    headers
}
