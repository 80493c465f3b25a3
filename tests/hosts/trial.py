"""What the host scripts share. Each takes the VST3 bundle and the `rorschach` binary."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from pedalboard.io import AudioFile

Audio = NDArray[np.float32]

RATE = 48_000
BUNDLE, BINARY = (Path(argument).resolve() for argument in sys.argv[1:3])


def check(holds: object, claim: str) -> None:
    print("ok    " if holds else "FAILED", claim, flush=True)
    if not holds:
        sys.exit(1)


def read(path: Path) -> Audio:
    with AudioFile(str(path)) as file:
        return np.asarray(file.read(file.frames), dtype=np.float32)


def bounce(arguments: str, seconds: float) -> Audio:
    """What the command line makes of an organism."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bounce.wav")
        flags = f"--seconds {seconds} --rate {RATE} --end cut --bits 32"
        command = [str(BINARY), "bounce", *arguments.split(), *flags.split(), "-o", str(path)]
        subprocess.run(command, check=True, capture_output=True)
        return read(path)


def starts(arguments: str, layer: str, beats: float) -> list[float]:
    """The beats on which the score has a layer's notes."""
    flags = f"--tempo 60 --seconds {beats} --json"
    score = subprocess.check_output([str(BINARY), "score", *arguments.split(), *flags.split()])
    return [note["start"] for note in json.loads(score)["notes"] if note["layer"] == layer]


def level(audio: Audio) -> float:
    """The RMS in dBFS."""
    return float(10 * np.log10(np.mean(np.square(audio, dtype=np.float64)) + 1e-30))


def check_same(audio: Audio, expected: Audio, claim: str, within: float = -np.inf) -> None:
    """Checks that there is sound, and that it differs by at most `within` dB of itself."""
    if level(expected) < -45:
        check(False, f"{claim}: there is no sound to compare")
    elif np.array_equal(audio, expected):
        check(True, f"{claim}, bit for bit")
    else:
        difference = level(audio - expected) - level(expected)
        check(difference <= within, f"{claim}, within {difference:.1f} dB")
