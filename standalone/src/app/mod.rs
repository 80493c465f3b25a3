//! The live app: the editor in a window, and the engine on a sound device.

mod callback;
mod clipboard;
mod last;
mod midi;
mod output_device;
mod player;
mod rig;
mod window;

use std::thread;
use std::time::Duration;

use eframe::egui;
use rorschach_editor::{Editor, Home, Link, Preferences, Rig};
use rorschach_organism::Organism;

use self::last::Keeper;
use self::player::Player;
use crate::commands::play::Args;
use crate::{interrupt, output};

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (home, link) = (Home::of_user(), Link::new());
    let editor = Editor::new(link.clone(), home.clone());
    let mut warnings = Vec::new();
    let preferences = Preferences::load(&home).map_err(|error| warnings.push(error.to_string()));
    let preferences = preferences.unwrap_or_default();
    let mut keeper = Keeper::new(&home);
    // Read even when another is named, so that a damaged or newer one is never written over.
    let last = keeper.recall(&preferences).map_err(|error| warnings.push(error));
    let organism = if args.organism.is_given() {
        let named = args.organism.load()?;
        editor.forgive(&named);
        named
    } else {
        args.organism
            .overrides
            .apply(last.ok().flatten().unwrap_or_else(Organism::default_builtin))?
    };
    if args.no_window {
        warnings.iter().for_each(output::tell);
        play_unseen(editor, Player::new(organism, link, None, Vec::new()), &preferences)
    } else {
        window::run(editor, Player::new(organism, link, Some(keeper), warnings), home, &preferences)
    }
}

/// The command itself is the gesture. The editor draws nothing, but still follows saved files.
fn play_unseen(
    mut editor: Editor,
    mut player: Player,
    preferences: &Preferences,
) -> anyhow::Result<()> {
    let ctx = egui::Context::default();
    player.connect(&preferences.wiring(true));
    let (mut has_played, mut told_state, mut told_fault) = (false, None, None);
    while !interrupt::requested() {
        let state = player.state();
        let playing = state.output.map(|device| format!("playing through {device}; Ctrl-C stops"));
        has_played |= playing.is_some();
        if let Some(trouble) = state.trouble.as_ref().filter(|_| !has_played) {
            anyhow::bail!(
                "{} Connect one, or write the sound to a file with `rorschach bounce`",
                trouble.trim_start_matches("No sound: ")
            );
        }
        tell_once(state.trouble.or(playing), &mut told_state);
        tell_once(editor.tend(&ctx, &mut player), &mut told_fault);
        thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

fn tell_once(news: Option<String>, told: &mut Option<String>) {
    if news != *told {
        news.iter().for_each(output::tell);
        *told = news;
    }
}
