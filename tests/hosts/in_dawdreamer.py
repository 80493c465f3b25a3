"""The VST3 in a JUCE host with a timeline: it renders, follows tempo and restores its state."""

import tempfile
from pathlib import Path

import dawdreamer
import numpy as np

from trial import BUNDLE, RATE, Audio, bounce, check, check_same, starts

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

    def render(self, seconds: float = SECONDS) -> Audio:
        latency = int(self.plugin.get_latency_samples())
        self.engine.render(seconds + 1)
        audio: Audio = self.engine.get_audio()
        return audio[:, latency : latency + round(seconds * RATE)]


def renders() -> None:
    for tempo, block in [(120, 512), (150, 64), (97, 4096)]:
        project = Project(tempo, block)
        expected = bounce(f"inkblot --tempo {tempo / 2}", SECONDS)
        check_same(project.render(), expected, f"at {tempo} BPM it is the bounce")
        check_same(project.render(), expected, "and so is a second render")


def follows_a_tempo_map() -> None:
    # From 60 to 140 BPM. The host moves its position a block at a time, so the blocks are small.
    ramp = np.linspace(60, 140, 32 * PULSES_A_QUARTER)
    project = Project(60, 16)
    project.engine.set_bpm(ramp.astype(np.float32), ppqn=PULSES_A_QUARTER)
    for label, value in [("Echo", 0), ("Space", 0), ("Start bar", 24 / 9998)]:
        project.set(label, value)
    quarters = np.arange(len(ramp) + 1) / PULSES_A_QUARTER
    seconds = np.concatenate([[0], np.cumsum(60 / ramp / PULSES_A_QUARTER)])

    errors: list[float] = []
    for layer in ["Tick", "Blip", "Thump"]:
        for other in ["Drone", "Pad", "Melody", "Tick", "Blip", "Thump"]:
            project.set(f"{other} mute", other != layer)
        sounding = np.flatnonzero(np.abs(project.render(20)).max(axis=0) > 1e-6)
        # A start can be timed only where the last note has died away.
        heard = sounding[np.diff(sounding, prepend=0) > RATE // 50] / RATE
        beats = np.array(starts("inkblot --set start-bar=25", layer.lower(), 16))
        due = np.interp(2 * beats, quarters, seconds)
        errors += [np.abs(due - at).min() * 1000 for at in heard if at < seconds[-1]]
    check(len(errors) > 5, f"there are {len(errors)} struck notes to time")
    check(max(errors) < 1, f"through a tempo ramp each is within {max(errors):.2f} ms of its place")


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
