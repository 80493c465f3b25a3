"""The VST3 in a JUCE host with a timeline: it renders, follows tempo and restores its state."""

import tempfile
from pathlib import Path

import dawdreamer
import numpy as np

from trial import BUNDLE, RATE, Audio, bounce, check, check_same

SECONDS = 10.0
PULSES_A_QUARTER = 960


class Project:
    def __init__(self, tempo: float, block: int = 512) -> None:
        self.engine = dawdreamer.RenderEngine(RATE, block)
        self.engine.set_bpm(tempo)
        self.plugin = self.engine.make_plugin_processor("rorschach", str(BUNDLE))
        self.engine.load_graph([(self.plugin, [])])

    def set(self, label: str, value: float) -> None:
        described = self.plugin.get_parameters_description()
        self.plugin.set_parameter(next(p["index"] for p in described if p["name"] == label), value)

    def render(self) -> Audio:
        latency = int(self.plugin.get_latency_samples())
        self.engine.render(SECONDS + 1)
        audio: Audio = self.engine.get_audio()
        return audio[:, latency : latency + round(SECONDS * RATE)]


def renders() -> None:
    for tempo, block in [(120, 512), (150, 64), (97, 4096)]:
        project = Project(tempo, block)
        expected = bounce(f"inkblot --tempo {tempo / 2}", SECONDS)
        check_same(project.render(), expected, f"at {tempo} BPM it is the bounce")
        check_same(project.render(), expected, "and so is a second render")


def onsets(audio: Audio) -> list[float]:
    """The seconds at which sound follows 20 ms of silence."""
    sounding = np.flatnonzero(np.abs(audio).max(axis=0) > 1e-4)
    return [float(at) / RATE for at in sounding[np.diff(sounding, prepend=-RATE) > RATE // 50]]


def follows_a_tempo_map() -> None:
    def percussion(tempos: list[float]) -> list[float]:
        project = Project(tempos[0], 128)
        project.engine.set_bpm(np.array(tempos, dtype=np.float32), ppqn=PULSES_A_QUARTER)
        for label in ["Drone mute", "Pad mute", "Melody mute", "Thump mute", "Blip mute"]:
            project.set(label, 1)
        for label, value in [("Echo", 0), ("Space", 0), ("Density", 1), ("Start bar", 24 / 9998)]:
            project.set(label, value)
        return onsets(project.render())

    # From 60 to 120 BPM over sixteen quarter notes, against a steady 120.
    ramp = np.linspace(60, 120, 16 * PULSES_A_QUARTER)
    quarters = np.arange(len(ramp) + 1) / PULSES_A_QUARTER
    seconds = np.concatenate([[0], np.cumsum(60 / ramp / PULSES_A_QUARTER)])
    due = np.interp([2 * at for at in percussion([120.0]) if at < 6], quarters, seconds)
    heard = np.array(percussion(ramp.tolist()))
    check(len(due) > 5, f"there are {len(due)} ticks to time")
    worst = max(np.abs(heard - at).min() for at in due) * 1000
    check(worst < 1, f"through a tempo ramp each is within {worst:.2f} ms of its place")


def restores_its_state(folder: Path) -> None:
    saved = Project(120)
    saved.set("Variation", 42 / 9999)
    saved.set("Space", 0.8)
    expected = bounce("inkblot --tempo 60 --set variation=42 --set space=0.8", SECONDS)
    check_same(saved.render(), expected, "its parameters are the command line's settings")
    saved.plugin.save_state(str(folder / "state"))

    reopened = Project(120)
    reopened.plugin.load_state(str(folder / "state"))
    check_same(reopened.render(), expected, "a new instance restores the state")

    (folder / "cut").write_bytes((folder / "state").read_bytes()[:900])
    reopened.plugin.load_state(str(folder / "cut"))
    check_same(reopened.render(), expected, "truncated state changes nothing")


if __name__ == "__main__":
    renders()
    follows_a_tempo_map()
    with tempfile.TemporaryDirectory() as scratch:
        restores_its_state(Path(scratch))
