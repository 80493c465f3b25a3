"""The VST3 in Ardour: scanned, put on a track, saved, reopened and exported."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from trial import BUNDLE, RATE, bounce, check, check_same, read

SECONDS = 10

MAKE_SESSION = """
AudioEngine:set_backend("None (Dummy)", "", "")
local session = assert(create_session(folder, "piece", rate))
local info = assert(ARDOUR.LuaAPI.new_plugin_info("Rorschach", ARDOUR.PluginType.VST3))
local midi = ARDOUR.ChanCount(ARDOUR.DataType("midi"), 1)
local stereo = ARDOUR.ChanCount(ARDOUR.DataType("audio"), 2)
local track = session:new_midi_track(midi, stereo, true, info, nil, nil, 1, "rorschach",
    ARDOUR.PresentationInfo.max_order, ARDOUR.TrackMode.Normal, false):front()
assert(ARDOUR.LuaAPI.set_processor_param(track:nth_plugin(0), 0, 42 / 9999))
session:maybe_update_session_range(Temporal.timepos_t(0), Temporal.timepos_t(frames))
sleep(1)
session:save_state("", false, false, false, false, false)
close_session()
"""

REOPEN_SESSION = """
AudioEngine:set_backend("None (Dummy)", "", "")
local session = assert(load_session(folder, "piece"))
local insert = session:route_by_name("rorschach"):nth_plugin(0)
print("variation", math.floor(ARDOUR.LuaAPI.get_processor_param(insert, 0, false) * 9999 + 0.5))
close_session()
"""


def main(home: Path) -> None:
    library = max(Path("/usr/lib").glob("ardour[0-9]*"))
    # A home of its own leaves the user's settings and plugin cache alone.
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LD_LIBRARY_PATH": str(library)}
    installed = shutil.copytree(BUNDLE, home / ".vst3" / BUNDLE.name)
    session = home / "piece"

    def run(*command: object) -> str:
        words = [str(word) for word in command]
        done = subprocess.run(words, env=environment, capture_output=True, text=True, timeout=300)
        if done.returncode != 0:
            check(False, f"{words[0]} runs:\n{done.stdout}{done.stderr}")
        return done.stdout + done.stderr

    def run_lua(script: str) -> str:
        values = f"local folder, rate, frames = [[{session}]], {RATE}, {SECONDS * RATE}"
        (home / "script.lua").write_text(values + script)
        return run(f"{library.name}-lua", home / "script.lua")

    scan = run(library / "ardour-vst3-scanner", "--force", "--verbose", installed)
    check("Rorschach Multi-Out" in scan, "the scanner finds both plugins")
    run_lua(MAKE_SESSION)
    check("Rorschach" in (session / "piece.ardour").read_text(), "a session is saved with it")
    check("variation\t42" in run_lua(REOPEN_SESSION), "it reopens with its parameter")

    exported = home / "export.wav"
    run(f"{library.name}-export", "-b", "float", "-s", RATE, "-o", exported, session, "piece")
    expected = bounce("inkblot --tempo 60 --set variation=42", SECONDS)
    check_same(read(exported), expected, "its export is the bounce", within=-60)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
