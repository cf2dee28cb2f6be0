"""What our IBus engine adds to a key: from XTEST to a GTK 3 entry, beside IBus's plain engine.

python -m tests.benchmarks.ibus [PROSE] [--keys 2000] [--rounds 4]
"""

import argparse
import re
import sys
import time
from pathlib import Path

import numpy as np

from tests.desktop.screen import Screen, eventually, missing

PLAIN, OURS = "xkb:us::eng", "keyboard-app"
GAP = 0.01  # seconds between keys
_SHIFT = 50


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    manual = Path(__file__).parents[2] / "docs/guide.md"
    parser.add_argument("prose", type=Path, nargs="?", default=manual, help="the text to type")
    parser.add_argument("--keys", type=int, default=2000, help="for each engine")
    parser.add_argument("--rounds", type=int, default=4, help="turns, which spread the noise")
    options = parser.parse_args()
    if reason := missing("GTK 3", "ibus-daemon"):
        sys.exit(reason)
    words = re.findall(r"[A-Za-z]+[,.]?", options.prose.read_text(encoding="utf-8"))
    text, size = " ".join(words)[: options.keys], -(-options.keys // options.rounds)
    delays, exact = {PLAIN: [], OURS: []}, {PLAIN: True, OURS: True}
    with Screen() as screen:
        screen.start_ibus()
        screen.start_engine(screen.home / "profile", "--patience", 200)
        for start in range(0, len(text), size):
            for engine in delays:
                screen.run("ibus", "engine", engine, check=False)
                arrived, times = type_into_entry(screen, text[start : start + size])
                exact[engine] &= arrived == text[start : start + size]
                delays[engine] += times
    print(f"{'ms from key to text':<24}{'keys':>6}{'exact':>7}{'median':>8}{'p99':>8}{'worst':>8}")
    figures = {name: np.percentile(times, (50, 99, 100)) * 1000 for name, times in delays.items()}
    for name, row in figures.items():
        print(f"{name:<24}{len(delays[name]):>6}{exact[name]!s:>7}{columns(row)}")
    print(f"{'added':<37}{columns(figures[OURS] - figures[PLAIN])}")


def columns(row):
    return "".join(f"{figure:>8.2f}" for figure in row)


def type_into_entry(screen, text):
    from Xlib import X, display

    program = screen.launch("gtk", env={"TIMED": "1"})
    time.sleep(1)  # for it to reach IBus
    connection, sent = display.Display(screen.env["DISPLAY"]), []
    due = time.monotonic()
    for character in text:
        keys = [_SHIFT] * character.isupper() + [connection.keysym_to_keycode(ord(character))]
        for key in keys:
            connection.xtest_fake_input(X.KeyPress, key)
        for key in reversed(keys):
            connection.xtest_fake_input(X.KeyRelease, key)
        time.sleep(max((due := due + GAP) - time.monotonic(), 0))
        sent.append(time.monotonic())
        connection.flush()
    connection.sync()
    connection.close()
    screen.xdotool("key", "Return")
    eventually(lambda: bool(program.state()["times"]))
    state = program.state()
    program.close()
    return state["texts"][0], [b - a for a, b in zip(sent, state["times"], strict=False)]


if __name__ == "__main__":
    main()
