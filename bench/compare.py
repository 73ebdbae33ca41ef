#!/usr/bin/env python3
"""Time Harrier, and optionally a peer, on every analysis in a folder, and print states a second.

Both programs are measured alike, in turn, on the same cores. Each runs the analysis until it ends or the time is
up, and the rate comes from when its screen rows arrive, without the first third. The only change to the file is a
more frequent screen log.
"""
import argparse
import gzip
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

SCREEN_ROWS = 2000


@dataclass
class Timing:
    states_per_second: float
    startup_seconds: float
    peak_megabytes: float


def with_frequent_screen_rows(xml: bytes) -> bytes:
    length = re.search(rb'chainLength\s*=\s*"(\d+)"', xml)
    interval = min(1000, max(1, int(length[1]) // SCREEN_ROWS)) if length else 1000

    def change(tag: re.Match[bytes]) -> bytes:
        if b"fileName" in tag[0]:
            return tag[0]
        return re.sub(rb'logEvery\s*=\s*"\d+"', b'logEvery="%d"' % interval, tag[0])

    return re.sub(rb"<log\s[^>]*>", change, xml)


def rate_after_warm_up(rows: list[tuple[float, int]]) -> float:
    """Return states a second over the last two thirds of the time, from (time, state) pairs."""
    start = rows[0][0] + (rows[-1][0] - rows[0][0]) / 3
    first = max(row for row in rows[:-1] if row[0] <= start)
    return (rows[-1][1] - first[1]) / (rows[-1][0] - first[0])


def peak_megabytes(pid: int) -> float:
    """Read the peak from /proc, since the one that wait4 gives includes this script's own."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def measure(command: list[str], xml: bytes, seconds: float) -> Timing:
    rows: list[tuple[float, int]] = []
    other_lines: list[str] = []
    peak = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "analysis.xml").write_bytes(xml)
        launched = time.monotonic()
        process = subprocess.Popen([*command, "analysis.xml"], cwd=scratch, stdout=subprocess.PIPE, text=True,
                                   stderr=subprocess.STDOUT, errors="replace", start_new_session=True)
        stop = threading.Timer(seconds, os.killpg, (process.pid, signal.SIGKILL))
        try:
            for line in process.stdout or []:
                if row := re.match(r"(\d+) *\t", line):
                    rows.append((time.monotonic(), int(row[1])))
                    peak = max(peak, peak_megabytes(process.pid))
                    if len(rows) == 1:
                        stop.start()
                else:
                    other_lines.append(line)
        finally:
            stop.cancel()
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
    if len(rows) < 3:
        sys.exit(f"{shlex.join(command)} gave too few screen rows to time. It ended with:\n{''.join(other_lines[-5:])}")
    return Timing(rate_after_warm_up(rows), rows[0][0] - launched, peak)


def cells(timing: Timing) -> list[str]:
    digits = 1 if timing.states_per_second < 100 else 0
    return [f"{timing.states_per_second:,.{digits}f}", f"{timing.startup_seconds:.1f}", f"{timing.peak_megabytes:,.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `harrier run`.",
                                     allow_abbrev=False)
    parser.add_argument("folder", type=Path, help="holds *.xml or *.xml.gz")
    parser.add_argument("--harrier", type=Path, default=Path(__file__).resolve().parent.parent / "build/bin/harrier")
    parser.add_argument("--peer", help="the peer's command line, with absolute paths; the XML's name is appended")
    parser.add_argument("--seconds", type=float, default=30, help="the longest that one run samples")
    parser.add_argument("--cores", help="pins both programs to these cores, such as 0 or 0,1,2,3")
    parser.add_argument("--only", default="", help="a regular expression for the analyses' names")
    options, extra = parser.parse_known_args()
    if options.cores:
        os.sched_setaffinity(0, [int(core) for core in options.cores.split(",")])
    paths = {re.sub(r"\.xml(\.gz)?$", "", path.name): path
             for pattern in ("*.xml", "*.xml.gz") for path in options.folder.glob(pattern)}
    if not paths:
        sys.exit(f"{options.folder} has no *.xml or *.xml.gz")

    heading = ["Analysis", "States/s", "Start-up (s)", "Memory (MB)"]
    if options.peer:
        heading += ["Peer's states/s", "Start-up (s)", "Memory (MB)", "Ratio"]
    print("| " + " | ".join(heading) + " |\n" + "|---" * len(heading) + "|", flush=True)
    for name, path in sorted(paths.items()):
        if not re.search(options.only, name):
            continue
        content = path.read_bytes()
        xml = with_frequent_screen_rows(gzip.decompress(content) if path.suffix == ".gz" else content)
        ours = measure([str(options.harrier.resolve()), "run", "--out-dir", ".", *extra], xml, options.seconds)
        row = [name, *cells(ours)]
        if options.peer:
            theirs = measure(shlex.split(options.peer), xml, options.seconds)
            row += [*cells(theirs), f"{ours.states_per_second / theirs.states_per_second:.1f}"]
        print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    main()
