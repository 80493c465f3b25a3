"""The VST3 in Ardour: scanned, put on a track, saved, reopened and exported."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from trial import BUNDLE, RATE, Audio, bounce, check, level, read

SECONDS = 10

MAKE_SESSION = """
AudioEngine:set_backend("None (Dummy)", "", "")
local session = assert(create_session(folder, "piece", rate))
local info = assert(ARDOUR.LuaAPI.new_plugin_info("Rorschach", ARDOUR.PluginType.VST3))
local midi = ARDOUR.ChanCount(ARDOUR.DataType("midi"), 1)
local stereo = ARDOUR.ChanCount(ARDOUR.DataType("audio"), 2)
local track = session:new_midi_track(midi, stereo, true, info, nil, nil, 1, "rorschach",
    ARDOUR.PresentationInfo.max_order, ARDOUR.TrackMode.Normal, false):front()
assert(ARDOUR.LuaAPI.set_processor_param(track:nth_plugin(0), 0, 42))
sleep(1)
session:save_state("", false, false, false, false, false)
close_session()
"""

REOPEN_SESSION = """
AudioEngine:set_backend("None (Dummy)", "", "")
local session = assert(load_session(folder, "piece"))
local insert = session:route_by_name("rorschach"):nth_plugin(0)
print("variation", math.floor(ARDOUR.LuaAPI.get_processor_param(insert, 0, false) + 0.5))
print("latency", insert:to_insert():signal_latency())
close_session()
"""

# With one pin connected, Ardour 7.3 asks for mono and then passes two channels all the same.
MAKE_MONO = """
AudioEngine:set_backend("None (Dummy)", "", "")
local session = assert(load_session(folder, "piece"))
local track = session:route_by_name("rorschach")
local mono = ARDOUR.ChanCount(ARDOUR.DataType("audio"), 1)
local midi = ARDOUR.ChanCount(ARDOUR.DataType("midi"), 1)
assert(track:customize_plugin_insert(track:nth_plugin(0), 1, mono, midi))
sleep(1)
session:save_state("", false, false, false, false, false)
close_session()
"""


def give_range(file: Path) -> None:
    """Marks what to export, which Ardour's Lua cannot do."""
    document = ElementTree.parse(file)
    [locations] = document.findall("Locations")
    marks = {"id": "999999", "name": "session", "flags": "IsSessionRange", "locked": "0"}
    ElementTree.SubElement(locations, "Location", marks, start="0", end=str(SECONDS * RATE))
    document.write(file)


def likeness(audio: Audio, longer: Audio) -> float:
    return float(np.corrcoef(audio[0], longer[0, : audio.shape[1]])[0, 1])


def main(home: Path) -> None:
    library = max(Path("/usr/lib").glob("ardour[0-9]*"))
    # A home of its own leaves the user's settings and plugin cache alone.
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LD_LIBRARY_PATH": str(library)}
    installed = shutil.copytree(BUNDLE, home / ".vst3" / BUNDLE.name)
    for module in installed.rglob("*.so"):
        # Ardour ignores a scan made in the same second as the plugin.
        os.utime(module, (1e9, 1e9))
    session = home / "piece"

    def run(*command: object) -> str:
        words = [str(word) for word in command]
        done = subprocess.run(
            words, check=False, env=environment, capture_output=True, text=True, timeout=300
        )
        if done.returncode != 0:
            check(False, f"{words[0]} runs:\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr

    def run_lua(script: str) -> str:
        values = f"local folder, rate = [[{session}]], {RATE}"
        (home / "script.lua").write_text(values + script)
        return run(f"{library.name}-lua", home / "script.lua")

    def export_session() -> Audio:
        file = home / "export.wav"
        run(f"{library.name}-export", "-b", "float", "-s", RATE, "-o", file, session, "piece")
        return read(file)

    scan = run(library / "ardour-vst3-scanner", "--force", "--verbose", installed)
    check("Rorschach Multi-Out" in scan, "the scanner finds both plugins")
    run_lua(MAKE_SESSION)
    check("Rorschach" in (session / "piece.ardour").read_text(), "a session is saved with it")
    reopened = run_lua(REOPEN_SESSION)
    check("variation 42" in reopened, "it reopens with its parameter")
    check("latency 128" in reopened, "Ardour knows its latency")

    give_range(session / "piece.ardour")
    expected = bounce("inkblot --tempo 60 --set variation=42", SECONDS)
    export = export_session()
    check(export.shape == expected.shape, f"it exports {SECONDS} s in stereo")
    # Ardour takes a plugin's own latency off the position that it hands it. It also rounds that to
    # 1/1920 of a beat, which turns each note's phase a little. Another piece scores about 0.3.
    lag = max(range(150), key=lambda frames: likeness(export[:, frames:], expected))
    alike, gain = likeness(export[:, lag:], expected), level(export) - level(expected)
    claim = f"the export is the bounce: correlation {alike:.2f}, {gain:+.2f} dB, {lag} frames late"
    check(alike > 0.8 and abs(gain) < 0.5, claim)

    run_lua(MAKE_MONO)
    alike = likeness(export_session(), export)
    check(alike > 0.999, f"a mono track plays the left side: correlation {alike:.4f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
