//! The one table of actions and their keys: buttons, tooltips and the list of keys all read it.

use egui::{Event, Key};

/// Where a key acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Everywhere,
    /// Everywhere, but not in a plugin, whose host owns the transport and the devices.
    App,
    Gallery,
    Arena,
    Genome,
    Grow,
}

macro_rules! actions {
    ($($action:ident $reach:ident $key:ident $label:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($action),* }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$action),*];
        }

        const TABLE: &[(Reach, Key, &str)] = &[$((Reach::$reach, Key::$key, $label)),*];
    };
}

// A plugin's window is handed only small letters, digits and the editing keys.
actions! {
    Stage Everywhere Num1 "Stage";
    Gallery Everywhere Num2 "Gallery";
    Arena Everywhere Num3 "Arena";
    Genome Everywhere Num4 "Genome";
    Grow Everywhere Num5 "Grow";
    Sound App Space "Sound on or off";
    Rewind App Home "Back to the first bar";
    NextId Everywhere N "Next id";
    PreviousId Everywhere P "Previous id";
    RandomId Everywhere R "Random id";
    TypeId Everywhere I "Type an id";
    DropShader Everywhere U "Play the id alone";
    Lock Everywhere L "Lock the music";
    Fullscreen Everywhere F "Picture only";
    DrawAnyway Everywhere W "Draw a withheld shader";
    Undo Everywhere Z "Undo";
    Redo Everywhere Y "Redo";
    Open Everywhere O "Open";
    Paste Everywhere V "Paste";
    Save Everywhere S "Save preset";
    Export Everywhere E "Export";
    Settings Everywhere M "More settings";
    Devices App D "Devices";
    Keys Everywhere H "Keys";
    Dismiss Everywhere Escape "Close or dismiss";
    CancelJob Everywhere C "Cancel the export";
    Left Gallery ArrowLeft "Point left";
    Right Gallery ArrowRight "Point right";
    Up Gallery ArrowUp "Point up";
    Down Gallery ArrowDown "Point down";
    Choose Gallery Enter "Choose";
    Search Gallery Q "Search";
    NextShelf Gallery G "Next folder";
    AddFolder Gallery A "Add folder";
    RemoveFolder Gallery Delete "Forget this folder";
    HearLeft Arena ArrowLeft "Hear the left";
    HearRight Arena ArrowRight "Hear the right";
    PickLeft Arena A "Pick the left";
    PickRight Arena B "Pick the right";
    PickHeard Arena Enter "Pick the one heard";
    Skip Arena X "Skip";
    TakeBack Arena Backspace "Take back";
    NextPool Arena G "Gallery or ids";
    ExportRanking Arena K "Export ranking";
    PreviousFeature Genome ArrowUp "Previous feature";
    NextFeature Genome ArrowDown "Next feature";
    NextPlace Genome Enter "Next place in the code";
    NextAllele Genome A "Next allele";
    PlayForm Grow Enter "Play this form";
}

impl Action {
    pub fn reach(self) -> Reach {
        TABLE[self as usize].0
    }

    fn key(self) -> Key {
        TABLE[self as usize].1
    }

    pub fn label(self) -> &'static str {
        TABLE[self as usize].2
    }

    pub fn key_name(self) -> &'static str {
        match self.key() {
            Key::ArrowLeft => "←",
            Key::ArrowRight => "→",
            Key::ArrowUp => "↑",
            Key::ArrowDown => "↓",
            Key::Escape => "Esc",
            Key::Backspace => "⌫",
            key => key.name(),
        }
    }

    pub fn hint(self) -> String {
        format!("{}  ·  {}", self.label(), self.key_name())
    }

    /// Whether holding its key down does it again. A pick or a switch must not.
    fn repeats(self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::NextId | Self::PreviousId)
            || self.reach() == Reach::Genome
            || matches!(self, Self::Left | Self::Right | Self::Up | Self::Down)
    }

    /// The actions that this frame's keys ask for. Call it before any widget is shown, while the
    /// focus is still where the user saw it.
    pub fn pressed(ctx: &egui::Context, reaches: &[Reach]) -> Vec<Self> {
        if ctx.text_edit_focused() || egui::Popup::is_any_open(ctx) {
            return Vec::new();
        }
        let has_focus = ctx.egui_wants_keyboard_input();
        let action_of = |event: &Event| {
            let Event::Key { key, pressed: true, repeat, modifiers, .. } = *event else {
                return None;
            };
            let is_wanted =
                |action: &Self| action.key() == key && reaches.contains(&action.reach());
            let action = Self::ALL.iter().copied().find(is_wanted)?;
            // A focused control keeps the keys that work it.
            let is_taken = has_focus && key.name().len() > 1;
            match action {
                _ if is_taken || modifiers.alt || (repeat && !action.repeats()) => None,
                Self::Undo if modifiers.shift => Some(Self::Redo),
                Self::Undo | Self::Redo | Self::Open | Self::Save | Self::Export => Some(action),
                _ => Some(action).filter(|_| !modifiers.command),
            }
        };
        ctx.input(|input| input.events.iter().filter_map(action_of).collect())
    }
}
