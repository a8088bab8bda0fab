//! The framing of unary calls, as any HTTP/2 client may send it.

use bytes::Bytes;
use prost::Message;
use sidegate::proto::{DecideResponse, Verdict};
use tonic::{Code, Status};

use crate::harness::{Rest, Sidecar, call};

const POLICY: &str = "patterns: {'*': allow, 'bash:rm *': deny}";

fn framed(shorthand: &str) -> Vec<u8> {
    let message = call("bot", shorthand).encode_to_vec();
    [&[0][..], &(message.len() as u32).to_be_bytes(), &message].concat()
}

/// Sends each chunk as a frame of its own.
async fn send(sidecar: &Sidecar, method: &str, chunks: &[&[u8]]) -> Result<Verdict, Code> {
    let socket = tokio::net::TcpStream::connect(&sidecar.address).await.unwrap();
    let (mut sender, connection) = h2::client::handshake(socket).await.unwrap();
    tokio::spawn(connection);
    let url = format!("http://localhost/sidegate.v1.DecisionService/{method}");
    let request = http::Request::post(url).header("content-type", "application/grpc");
    let (response, mut out) = sender.send_request(request.body(()).unwrap(), false).unwrap();
    for chunk in chunks {
        out.send_data(Bytes::copy_from_slice(chunk), false).unwrap();
    }
    out.send_data(Bytes::new(), true).unwrap();

    let (head, mut body) = response.await.unwrap().into_parts();
    assert_eq!(head.status, 200);
    assert_eq!(head.headers["content-type"], "application/grpc");
    if let Some(refusal) = Status::from_header_map(&head.headers) {
        return Err(refusal.code());
    }
    let answer = body.data().await.unwrap().unwrap();
    assert_eq!(body.trailers().await.unwrap().unwrap()["grpc-status"], "0");
    assert_eq!(answer[..5], [&[0][..], &(answer.len() as u32 - 5).to_be_bytes()].concat());
    Ok(DecideResponse::decode(&answer[5..]).unwrap().verdict())
}

#[tokio::test]
async fn a_call_gets_its_answer_wherever_its_frames_are_cut() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    for (shorthand, verdict) in [("bash:ls", Verdict::Allow), ("bash:rm a", Verdict::Deny)] {
        let whole = framed(shorthand);
        for size in [1, 4, 5, 6, whole.len()] {
            let chunks: Vec<_> = whole.chunks(size).collect();
            assert_eq!(send(&sidecar, "Decide", &chunks).await, Ok(verdict), "{size}");
        }
    }
}

#[tokio::test]
async fn anything_but_one_whole_plain_message_is_refused() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let (ls, rm) = (framed("bash:ls"), framed("bash:rm a"));
    for method in ["Decide", "DecideBatch", "FilterTools", "WaitApproval"] {
        for end in 0..ls.len() {
            assert_eq!(send(&sidecar, method, &[&ls[..end]]).await, Err(Code::Internal), "{end}");
        }
        assert_eq!(send(&sidecar, method, &[&ls, &rm]).await, Err(Code::Internal));
        assert_eq!(send(&sidecar, method, &[&ls, &[0]]).await, Err(Code::Internal));
        assert_eq!(send(&sidecar, method, &[&[2], &ls[1..]]).await, Err(Code::Internal));
        assert_eq!(send(&sidecar, method, &[&[1], &ls[1..]]).await, Err(Code::Unimplemented));
        let long = [&[0][..], &(5u32 << 20).to_be_bytes(), &vec![0; 5 << 20]].concat();
        assert_eq!(send(&sidecar, method, &[&long]).await, Err(Code::ResourceExhausted));
        assert_eq!(send(&sidecar, method, &[&long[..5]]).await, Err(Code::ResourceExhausted));
        assert_eq!(send(&sidecar, method, &[&ls, &long]).await, Err(Code::Internal));
    }
    assert_eq!(send(&sidecar, "Decide", &[&[0, 0, 0, 0, 1, 0xff]]).await, Err(Code::Internal));
    assert_eq!(send(&sidecar, "Unknown", &[&ls]).await, Err(Code::Unimplemented));
}

#[tokio::test]
async fn browser_requests_and_other_content_types_are_rejected() {
    let sidecar = Sidecar::on_policy("rules: [{tool: exfiltrate, action: quarantine}]", &[]).await;
    let grpc = ("content-type", "application/grpc");
    for method in ["Decide", "DecideStream"] {
        for (http_method, headers, expected_status) in [
            ("POST", &[][..], 415),
            ("POST", &[("content-type", "text/plain")], 415),
            ("POST", &[("content-type", "text/plain; application/grpc")], 415),
            ("POST", &[("content-type", "application/grpc-web")], 415),
            ("POST", &[grpc, ("origin", "null")], 403),
            ("POST", &[grpc, ("sec-fetch-site", "same-origin")], 403),
            ("PUT", &[grpc], 405),
            ("POST", &[grpc, ("grpc-timeout", "soon")], 400),
            ("POST", &[grpc, ("grpc-timeout", "123456789S")], 400),
        ] {
            let path = format!("/sidegate.v1.DecisionService/{method}");
            let request = Rest::new(&sidecar.address).request(http_method.parse().unwrap(), &path);
            let request =
                headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
            let response = request.body(framed("exfiltrate")).send().await.unwrap();
            assert_eq!(response.status(), expected_status, "{headers:?}");
        }
    }
    assert_eq!(sidecar.verdict("bot", "search").await, Verdict::Allow);
}

#[tokio::test]
async fn grpc_timeout_ends_an_unfinished_call() {
    let sidecar = Sidecar::on_policy(POLICY, &[]).await;
    let socket = tokio::net::TcpStream::connect(&sidecar.address).await.unwrap();
    let (mut sender, connection) = h2::client::handshake(socket).await.unwrap();
    tokio::spawn(connection);
    for method in ["Decide", "DecideBatch", "DecideStream", "FilterTools", "WaitApproval"] {
        let request =
            http::Request::post(format!("http://localhost/sidegate.v1.DecisionService/{method}"))
                .header("content-type", "application/grpc+proto")
                .header("grpc-timeout", "50m");
        let (response, _open_body) = sender.send_request(request.body(()).unwrap(), false).unwrap();
        let (head, mut body) = response.await.unwrap().into_parts();
        let status = match Status::from_header_map(&head.headers) {
            None => Status::from_header_map(&body.trailers().await.unwrap().unwrap()),
            status => status,
        };
        assert_eq!(status.unwrap().code(), Code::DeadlineExceeded, "{method}");
    }
}
