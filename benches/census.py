#!/usr/bin/env python3
"""Holds `dusklife census` to lifelib, on the ash of 1,000 soups and on any patterns given.

    benches/census.py [PATTERN.rle ...]

Needs python-lifelib from PyPI, g++ and cargo. It prints every difference, and both programs' times.
"""

import collections
import os
import pathlib
import random
import subprocess
import sys
import tempfile

import lifelib

ROOT = pathlib.Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "target/release/dusklife"
SOUPS, SIDE, GENERATIONS = 1000, 16, 20000


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **options)


def ours(path):
    done = run(PROGRAM, "census", path)
    rows = [row.split(",") for row in done.stdout.splitlines()[1:]]
    return collections.Counter({row[0]: int(row[-1]) for row in rows}), done.stderr.strip()


def theirs(classifier, paths, generations):
    """The counts for each file, and the milliseconds for all."""
    names = "".join(f"{path}\n" for path in paths)
    *lines, time = run(classifier, str(generations), input=names, check=True).stdout.splitlines()
    counts = (zip(words[::2], map(int, words[1::2])) for words in map(str.split, lines))
    return [collections.Counter(dict(pairs)) for pairs in counts], float(time)


def compare(paths, expected):
    agreed = 0
    for path, wanted in zip(paths, expected):
        found, remark = ours(path)
        if found == wanted and not remark:
            agreed += 1
        else:
            short = lambda counts: {code[:40]: count for code, count in counts.items()}
            print(f"{path.name}: ours {short(found - wanted)}, theirs {short(wanted - found)} {remark}")
    print(f"{agreed} of {len(paths)} agree, with {sum(it.total() for it in expected)} objects")


def soups(life, classifier, folder):
    rng, paths = random.Random(1), []
    for number in range(SOUPS):
        rows = ("".join(rng.choices("bo", k=SIDE)) for _ in range(SIDE))
        paths.append(folder / f"{number}.rle")
        paths[-1].write_text(life.pattern("$".join(rows) + "!")[GENERATIONS].rle_string())
    # The fewest generations that take in a pentadecathlon.
    expected, time = theirs(classifier, paths, 16)
    compare(paths, expected)
    print(f"lifelib: {time:.0f} ms")
    bench = ["cargo", "bench", "--quiet", "--bench", "speed", "--", "census"]
    subprocess.run(bench, cwd=ROOT, env=os.environ | {"DUSKLIFE_BENCH_ASHES": str(folder)})


def patterns(life, classifier, paths, folder):
    """Those under Life that repeat as they stand."""
    periods = {}
    for path in paths:
        # lifelib reads only UTF-8, so it gets the cells without their comments.
        lines = run(PROGRAM, "step", "-g0", "--to=rle", path).stdout.splitlines(keepends=True)
        text = "".join(line for line in lines if not line.startswith("#"))
        if "rule = B3/S23\n" in text:
            copy = folder / path.name
            copy.write_text(text)
            pattern = life.load(str(copy))
            period = pattern.oscar(maxexp=12, verbose=False, allow_guns=False).get("period")
            # That may be the period of what it turns into.
            if period and pattern[period].digest() == pattern.digest():
                periods[copy] = period
    compare(list(periods), [theirs(classifier, [it], 2 * periods[it])[0][0] for it in periods])


def main():
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    life = lifelib.load_rules("b3s23").lifetree()
    with tempfile.TemporaryDirectory() as tools, tempfile.TemporaryDirectory() as ashes:
        classifier, headers = f"{tools}/classifier", pathlib.Path(lifelib.__file__).parent
        flags = ["-std=c++17", "-w", "-O3", "-march=native", "-pthread", "-I", headers, "-o", classifier]
        subprocess.run(["g++", *flags, ROOT / "benches/census.cpp"], check=True)
        soups(life, classifier, pathlib.Path(ashes))
        if sys.argv[1:]:
            patterns(life, classifier, map(pathlib.Path, sys.argv[1:]), pathlib.Path(tools))


main()
