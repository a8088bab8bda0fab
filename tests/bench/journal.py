#!/usr/bin/env python3
"""Times the journal's ingest and queries at growing sizes.

It writes spool segments, has a real sidecar ship them to a real control plane, and queries over REST.

    tests/bench/journal.py target/release/sidegate --sizes 10000,10000000 --agents 1000
"""

import argparse
import http.client
import json
import os
import random
import socket
import statistics
import struct
import subprocess
import tempfile
import time
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timezone
from pathlib import Path

TOKEN = "journal-benchmark-admin-token-0123456789"
SEGMENT_BYTES = 2 << 20
MICROSECONDS_APART = 20
ALLOW, ASK, DENY, QUARANTINE = 1, 2, 3, 4


def varint(number: int) -> bytes:
    out = bytearray()
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    return bytes(out + bytes([number]))


def field(number: int, content: bytes) -> bytes:
    return bytes([number << 3 | 2]) + varint(len(content)) + content


def decision_id(micros: int, index: int) -> str:
    millis, rest = f"{micros // 1000:012x}", f"{index * 0x9E3779B97F4A7C15 % (1 << 72):018x}"
    return f"{millis[:8]}-{millis[8:]}-7{rest[:3]}-8{rest[3:6]}-{rest[6:]}"


def frame(rng: random.Random, index: int, micros: int, agents: int) -> bytes:
    """The first entry is the only quarantine, so that a query for it must reach past all others."""
    agent, tool, luck = int(rng.random() * agents), int(rng.random() ** 3 * 50), rng.random()
    verdict = QUARANTINE if index == 0 else DENY if luck < 0.05 else ASK if luck < 0.06 else ALLOW
    request = b"".join([
        field(1, b"agent-%d" % agent),
        field(2, b"tool-%d" % tool),
        field(4, b'{"path":"/ws/app/src/file-%d.rs"}' % (luck * 1e6)),
        field(6, b"session-%d-%d" % (agent, index // (agents * 200))),
    ])
    response = b"".join([
        bytes([8, verdict]),
        field(2, b"The permission lists of agent-%d decide tool-%d." % (agent, tool)),
        field(3, b"\x08\x01" + field(2, b"tool-*")),
        field(9, decision_id(micros, index).encode()),
    ])
    record = b"\x08" + varint(micros) + field(2, request) + field(3, response)
    return struct.pack("<4sII", b"\xffSG\xfe", len(record), zlib.crc32(record)) + record


def write_spool(spool: Path, indexes: range, start: int, agents: int) -> None:
    spool.mkdir(parents=True, exist_ok=True)
    rng, segment = random.Random(indexes.start), bytearray()
    for index in indexes:
        segment += frame(rng, index, start + index * MICROSECONDS_APART, agents)
        if len(segment) >= SEGMENT_BYTES or index == indexes[-1]:
            (spool / f"{index:012}_{uuid.uuid4()}.v1").write_bytes(segment)
            segment.clear()


@contextmanager
def running(*command: object) -> Iterator[subprocess.Popen[bytes]]:
    env = os.environ | {"SIDEGATE_ADMIN_TOKEN": TOKEN, "SIDEGATE_TOKEN": TOKEN, "SIDEGATE_LOG_LEVEL": "warn"}
    with subprocess.Popen([str(word) for word in command], env=env) as process:
        try:
            yield process
        finally:
            process.terminate()


def cpu_seconds(process: subprocess.Popen[bytes]) -> float:
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")")[1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def time_query(port: int, query: str) -> tuple[float, int]:
    """The median milliseconds of a page of up to 50 entries, and how many it has."""
    connection, times = http.client.HTTPConnection("127.0.0.1", port), []
    for _ in range(15):
        began = time.perf_counter()
        connection.request("GET", f"/v1/journal?limit=50&{query}", headers={"Authorization": f"Bearer {TOKEN}"})
        body = connection.getresponse().read()
        times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000, len(json.loads(body)["entries"])


def queries(start: int) -> dict[str, str]:
    early = start + 5000 * MICROSECONDS_APART
    moment = datetime.fromtimestamp(early / 1e6, timezone.utc).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    plain = ["", "agent=agent-0", "session=session-0-0", "verdict=deny", "verdict=quarantine", "tool=tool-49"]
    plain += ["agent=agent-0&tool=tool-49&verdict=ask", "session=session-0-0&tool=tool-0", "agent=nobody"]
    return {query or "no filter": query for query in plain} | {
        "until=(early)": f"until={moment}",
        "decision_id=(early)": f"decision_id={decision_id(early, 5000)}",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("--sizes", default="10000,1000000")
    parser.add_argument("--agents", type=int, default=1000, help="agents whose calls one sidecar mixes")
    parser.add_argument("--database", help="an empty PostgreSQL database, in place of SQLite")
    args = parser.parse_args()
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    start, done = int(time.time() - 86400) * 1_000_000, 0
    database = ["--database", args.database] if args.database else []
    anywhere = ["--listen", "127.0.0.1:0", "--ops-listen", "127.0.0.1:0"]
    with tempfile.TemporaryDirectory() as folder:
        data, spool = Path(folder, "control"), Path(folder, "sidecar", "spool")
        with running(args.binary, "control", "--data", data, "--listen", f"127.0.0.1:{port}", *database) as control:
            for size in map(int, args.sizes.split(",")):
                write_spool(spool, range(done, size), start, args.agents)
                began, cpu = time.perf_counter(), cpu_seconds(control)
                with running(args.binary, "sidecar", "--control", f"http://127.0.0.1:{port}", "--data", spool.parent, *anywhere) as sidecar:
                    while any(spool.iterdir()) and sidecar.poll() is None and control.poll() is None:
                        time.sleep(0.01)
                rate, cpu = (size - done) / (time.perf_counter() - began), cpu_seconds(control) - cpu
                stored = sum(file.stat().st_size for file in data.glob("journal*"))
                print(f"\n{size:,} entries: {rate:,.0f} a second, {cpu / (size - done) * 1e6:.1f} µs of control-plane CPU each, {stored / 2**20:,.0f} MiB")
                for name, query in queries(start).items():
                    milliseconds, found = time_query(port, query)
                    print(f"  {name:45} {milliseconds:6.1f} ms  {found:3} entries", flush=True)
                done = size


if __name__ == "__main__":
    main()
