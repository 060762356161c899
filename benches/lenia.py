"""SciPy's time for a step of Orbium's rule at 384x216, for `cargo bench -- lenia`.

It prints milliseconds of CPU time, with 32-bit transforms on one core. They do not depend on the cells.
"""

import time

import numpy as np
from scipy import fft

HEIGHT, WIDTH, STEPS = 216, 384, 200
R, T, M, S = 13, 10, 0.15, 0.015

distance = np.hypot(*np.meshgrid(fft.fftfreq(WIDTH, R / WIDTH), fft.fftfreq(HEIGHT, R / HEIGHT)))
kernel = np.where(distance < 1, (4 * distance * (1 - distance)) ** 4, 0)
spectrum = fft.rfft2((kernel / kernel.sum()).astype(np.float32))


def step(cells):
    potential = fft.irfft2(fft.rfft2(cells) * spectrum, cells.shape)
    bump = np.maximum(0, 1 - np.square(potential - M) / (9 * S * S))
    return np.clip(cells + (2 * np.square(np.square(bump)) - 1) / T, 0, 1)


def measure():
    cells = np.random.default_rng(1).random((HEIGHT, WIDTH), np.float32) * 0.3
    start = time.thread_time()
    for _ in range(STEPS):
        cells = step(cells)
    assert cells.dtype == np.float32
    return (time.thread_time() - start) * 1e3 / STEPS


print(min(measure() for _ in range(5)))
