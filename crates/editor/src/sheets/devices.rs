//! The app's choice of audio output and MIDI input.

use egui::Ui;

use crate::scene::Scene;
use crate::theme::{ALARM, DIM, Face};
use crate::widgets::{caption, dropdown, paragraph};

/// Returns the new choice. One that is unplugged stays in the list while it is chosen.
fn pick(
    ui: &mut Ui,
    title: &str,
    none: &str,
    found: &[String],
    chosen: Option<&String>,
) -> Option<Option<String>> {
    let mut lines = vec![none.to_owned()];
    lines.extend(found.iter().chain(chosen.filter(|chosen| !found.contains(chosen))).cloned());
    let place = chosen.and_then(|chosen| lines.iter().rposition(|line| line == chosen));
    ui.add_space(6.0);
    caption(ui, title);
    let picked = dropdown(
        ui,
        &format!("Choose the {title}"),
        ui.available_width(),
        &lines,
        place.unwrap_or(0),
    )?;
    Some((picked > 0).then(|| lines.swap_remove(picked)))
}

pub fn show(ui: &mut Ui, scene: &mut Scene) {
    let Some(state) = scene.host.rig().map(|rig| rig.state()) else { return };
    let wired = scene.desk.preferences.wiring(false);
    if let Some(device) = pick(
        ui,
        "audio output",
        "System default",
        &state.audio_devices,
        wired.audio_device.as_ref(),
    ) {
        scene.prefer(|preferences| preferences.audio_device.clone_from(&device));
        scene.rewire();
    }
    match (&state.trouble, &state.output) {
        (Some(trouble), _) => paragraph(ui, trouble, Face::Small, ALARM),
        (None, Some(output)) => {
            paragraph(ui, &format!("Playing through {output}."), Face::Small, DIM)
        }
        (None, None) => {
            paragraph(ui, "No device is open while the sound is off.", Face::Small, DIM)
        }
    };
    if let Some(input) =
        pick(ui, "MIDI input", "None", &state.midi_inputs, wired.midi_input.as_ref())
    {
        scene.prefer(|preferences| preferences.midi_input.clone_from(&input));
        scene.rewire();
    }
    paragraph(
        ui,
        "One held note sets the root. A held chord becomes the harmony.",
        Face::Small,
        DIM,
    );
}
