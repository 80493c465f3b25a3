"""The VST3 in a host whose transport never runs: a note plays it."""

import re

import numpy as np
from pedalboard import VST3Plugin
from pedalboard._pedalboard import PARAMETER_NAME_REGEXES_TO_IGNORE

from trial import BUNDLE, RATE, Audio, check, level


def play(plugin: VST3Plugin, notes: list[tuple[bytes, float]]) -> Audio:
    return np.asarray(plugin([*notes], 20.0, RATE), dtype=np.float32)


def main() -> None:
    # VST3 carries controllers as 2,080 hidden parameters, and pedalboard would probe each one.
    PARAMETER_NAME_REGEXES_TO_IGNORE.add(re.compile("MIDI Ch"))
    names = VST3Plugin.get_plugin_names_for_file(str(BUNDLE))
    check(sorted(names) == ["Rorschach", "Rorschach Multi-Out"], "it lists both plugins")
    plugin = VST3Plugin(str(BUNDLE), plugin_name="Rorschach")
    check(plugin.is_instrument, "it is an instrument")
    check(not play(plugin, []).any(), "with no note it is silent")

    note = [(bytes([0x90, 60, 100]), 1.0), (bytes([0x80, 60, 0]), 5.0)]
    stereo = play(plugin, note)
    held, after = level(stereo[:, 2 * RATE : 5 * RATE]), level(stereo[:, 19 * RATE :])
    check(not stereo[:, : RATE - 100].any(), "it is silent until the note")
    check(held > -45, f"it sounds while the note is held, at {held:.1f} dBFS")
    check(after < held - 50, f"it dies away after the note, to {after:.1f} dBFS")

    pedal = [(bytes([0xB0, 64, 127]), 2.0), (bytes([0xB0, 64, 0]), 15.0)]
    pedalled = level(play(plugin, note + pedal)[:, 13 * RATE : 15 * RATE])
    check(pedalled > -45, f"the sustain pedal holds the note, at {pedalled:.1f} dBFS")


if __name__ == "__main__":
    main()
