"""The sample's sounds, under the names that Half-Life's doors, buttons and fans ask for."""

import struct

import numpy as np

from noise import Field

RATE = 11025


def clock(seconds: float) -> Field:
    return np.arange(round(RATE * seconds), dtype=np.float64) / RATE


def tone(seconds: float, *hertz: float) -> Field:
    """Each is half as loud as the one before."""
    time = clock(seconds)
    return sum((np.sin(2 * np.pi * each * time) / 2 ** i for i, each in enumerate(hertz)), 0 * time)


def hiss(seconds: float, seed: int, hertz: float, octaves: float) -> Field:
    """A band of noise. It is shaped as a spectrum, and so it loops without a click."""
    count = len(clock(seconds))
    spectrum = np.fft.rfft(np.random.default_rng(seed).normal(size=count))
    band = np.exp(-(np.log2((np.fft.rfftfreq(count, 1 / RATE) + 1) / hertz) / octaves) ** 2)
    samples = np.fft.irfft(spectrum * band, count)
    return np.asarray(samples / samples.std())


def struck(samples: Field, decay: float) -> Field:
    return np.asarray(samples * np.exp(-decay * np.arange(len(samples)) / RATE))


def wav_file(samples: Field, peak: float, loops: bool = False) -> bytes:
    def chunk(name: bytes, body: bytes) -> bytes:
        return name + struct.pack("<I", len(body)) + body

    words = np.round(samples / abs(samples).max() * peak * 32767).astype("<i2")
    chunks = chunk(b"fmt ", struct.pack("<HHIIHH", 1, 1, RATE, 2 * RATE, 2, 16))
    chunks += chunk(b"data", words.tobytes())
    if loops:
        chunks += chunk(b"cue ", struct.pack("<III4sIII", 1, 1, 0, b"data", 0, 0, 0))
    return chunk(b"RIFF", b"WAVE" + chunks)


def all_sounds() -> dict[str, bytes]:
    crackle = hiss(2, 7, 2500, 1) * np.maximum(hiss(2, 8, 60, 1) - 1.4, 0)
    return {
        "ambience/fountain": wav_file(hiss(2, 1, 1800, 1.2) * (1 + 0.25 * hiss(2, 2, 14, 1)), 0.4,
                                      loops=True),
        "ambience/fire": wav_file(hiss(2, 6, 120, 1.2) * 0.4 + crackle, 0.6, loops=True),
        "buttons/button1": wav_file(struck(tone(0.15, 900, 1530) + hiss(0.15, 3, 2000, 1), 45), 0.6),
        "buttons/spark1": wav_file(struck(hiss(0.3, 12, 3500, 1) * (1.2 + tone(0.3, 47)), 14), 0.3),
        "debris/bustcrate1": wav_file(struck(hiss(0.5, 14, 700, 1.6) * (1.2 + tone(0.5, 31)), 9), 0.7),
        "debris/pushbox1": wav_file(struck(hiss(0.7, 13, 240, 1) * (1.3 + tone(0.7, 23)), 3), 0.5),
        "doors/doormove1": wav_file(hiss(0.5, 4, 170, 0.9) * (1 + 0.4 * tone(0.5, 14)), 0.5, loops=True),
        "doors/doorstop1": wav_file(struck(tone(0.5, 75, 190) + 0.4 * hiss(0.5, 5, 400, 1.5), 12), 0.8),
        "fans/fan1": wav_file(tone(0.5, 110, 220) + 0.5 * hiss(0.5, 9, 500, 1), 0.3, loops=True),
        "plats/bigmove1": wav_file(hiss(0.5, 10, 300, 1) * (1.2 + tone(0.5, 10)) + tone(0.5, 60), 0.5,
                                   loops=True),
        "plats/bigstop1": wav_file(struck(tone(0.4, 110, 305, 640) + 0.3 * hiss(0.4, 11, 900, 1), 14), 0.7),
    }
