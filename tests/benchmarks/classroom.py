"""Thirty users on loopback, each changing a random control every two seconds, on all pages."""

import asyncio
import random
import sys
import time

import numpy as np
import psutil
from websockets.asyncio.client import connect

from app import PAGES
from tests.benchmarks.student import Student
from tests.benchmarks.timing import Reading
from tests.browser.driver import serve

USERS, EVERY, MINUTES = 30, 2.0, 5
CHANGES_A_PAGE = 8


async def attend(port, number, seconds, log):
    """One user's lesson. Appends (when, seconds taken, where) to the log; returns the faults."""
    rng, paths = random.Random(number), [page.path for page in PAGES]
    await asyncio.sleep(EVERY * rng.random())
    address, options = f"ws://127.0.0.1:{port}", {"max_size": None, "proxy": None}
    async with (
        connect(f"{address}/_stcore/stream", **options) as socket,
        connect(f"{address}/lab/input", **options) as shortcut,
    ):
        student, start = Student(socket, shortcut, f"user{number}"), time.perf_counter()
        for turn in range(int(seconds / EVERY)):
            if turn == 0 or (turn + number) % CHANGES_A_PAGE == 0:
                taken = await student.open(rng.choice(paths))
            else:
                taken = await student.change_something(rng)
            log.append(
                (time.perf_counter(), taken, f"{student.scene['path']}?{student.scene['address']}")
            )
            await asyncio.sleep(start + (turn + 1) * EVERY - time.perf_counter())
    return student.faults


async def lesson(server, seconds):
    log, sizes, process = [], [], psutil.Process(server.pid)
    everyone = asyncio.gather(*(attend(server.port, n, seconds, log) for n in range(USERS)))
    while not everyone.done():
        sizes.append(process.memory_info().rss / 2**20)
        await asyncio.wait([everyone], timeout=1)
    return log, sizes, [fault for faults in await everyone for fault in faults]


def run(minutes=MINUTES):
    with serve() as server:
        log, sizes, faults = asyncio.run(lesson(server, 60 * minutes))
        faults += ["a traceback in the log"] * server.log.read_text().count("Traceback")
    for fault in faults:
        print(fault, file=sys.stderr)
    taken = 1000 * np.array([entry[1] for entry in log])
    yield Reading(f"Errors or another's state, in {len(log):,} changes", len(faults), "", at_most=0)
    yield Reading("Median answer", np.median(taken), "ms")
    yield Reading("95th percentile", np.percentile(taken, 95), "ms", at_most=250)
    yield Reading("Slowest answer", taken.max(), "ms")
    for share in (0.2, 0.6, 0.8, 1):
        size = sizes[int(share * (len(sizes) - 1))]
        yield Reading(f"Server memory after {share * minutes:g} min", size, "MB", at_most=1000)
