"""Three classes join `boosting serve --classroom` on loopback: `python -m tests.benchmarks.classroom`."""

import argparse
import asyncio
import random
import time

import numpy as np
import psutil

from tests.benchmarks.student import Student
from tests.browser.harness import BOOSTING_SERVE, free_port, server_process, wait_for_port

STEPS_EACH, STEP_EVERY = 8, 2.0
LARGEST_FIT = "data=spiral&size=2000&flips=0.2&rounds=1000&depth=6"
SESSIONS_EXPIRE = 35  # Bokeh forgets a closed page after 15 to 32 seconds.


def p95(seconds):
    return 1000 * np.percentile(seconds, 95)


def megabytes(process):
    family = psutil.Process(process.pid)
    return sum(it.memory_info().rss for it in [family, *family.children(recursive=True)]) / 1e6


async def step_until(student, done, every):
    times = []
    while not done.done():
        times.append(await student.ask({"do": ("next", "back")[len(times) // 8 % 2]}))
        await asyncio.sleep(every)
    return times


async def follow_lecture(student, dice):
    await asyncio.sleep(dice.uniform(0, STEP_EVERY))
    times = []
    for _ in range(STEPS_EACH):
        times.append(await student.ask({"do": "next"}))
        await asyncio.sleep(STEP_EVERY - times[-1])
    assert student.frame["page"]["link"] == f"round={STEPS_EACH}", "A step was lost."
    return times


async def one_class(projector, port, size, number, server):
    start, dice = time.perf_counter(), random.Random(number)
    joining = asyncio.gather(*(Student().join(port, with_files=True) for _ in range(size)))
    lecture = await step_until(projector, joining, every=0.05)
    students, joined = await joining, time.perf_counter() - start

    replies = await asyncio.gather(*(follow_lecture(student, dice) for student in students))
    figures = (p95(lecture), p95(np.concatenate(replies)), megabytes(server))
    print(f"| {number} | {joined:.1f} | " + " | ".join(f"{it:.0f}" for it in figures) + " |", flush=True)
    return students


async def beside_the_largest_fit(students, server):
    fit = asyncio.ensure_future(students[0].ask({"do": "set", "fields": LARGEST_FIT}))
    times = await asyncio.gather(*(step_until(student, fit, every=0.1) for student in students[1:6]))
    beside = p95(np.concatenate(times))
    print(f"\nDuring one student's {fit.result():.1f} s fit, others' replies take {beside:.0f} ms (p95).")
    print(f"With that run cached, the servers hold {megabytes(server):.0f} MB.")


async def main(size, classes):
    port = free_port()
    with server_process((*BOOSTING_SERVE, "--classroom"), port) as server:
        wait_for_port(port + 1, server)
        projector = await Student().join(port)
        print("| Class | All in (s) | Projector, p95 (ms) | Replies, p95 (ms) | MB |")
        print("|---|--:|--:|--:|--:|")
        for number in range(1, classes + 1):
            students = await one_class(projector, port + 1, size, number, server)
            if number == classes:
                await beside_the_largest_fit(students, server)
            for student in students:
                student.socket.close()
            await asyncio.sleep(SESSIONS_EXPIRE * (number < classes))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--classes", type=int, default=3)
    arguments = parser.parse_args()
    asyncio.run(main(arguments.students, arguments.classes))
