//! Every colour, type size and gap that the views use.

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Shadow, Stroke, TextStyle, vec2};
use rorschach_core::{Band, Layer};

pub const GROUND: Color32 = Color32::from_rgb(13, 14, 17);
pub const PANEL: Color32 = Color32::from_rgb(22, 23, 28);
pub const RAISED: Color32 = Color32::from_rgb(33, 35, 42);
pub const LINE: Color32 = Color32::from_rgb(48, 50, 60);
pub const PAPER: Color32 = Color32::from_rgb(238, 233, 223);
pub const DIM: Color32 = Color32::from_rgb(158, 158, 168);
pub const FAINT: Color32 = Color32::from_rgb(112, 113, 125);
pub const ACCENT: Color32 = Color32::from_rgb(242, 184, 102);
pub const ALARM: Color32 = Color32::from_rgb(255, 133, 120);

pub const GAP: f32 = 12.0;
pub const RADIUS: f32 = 10.0;
pub const SMALL_RADIUS: f32 = 6.0;
pub const BAR_HEIGHT: f32 = 52.0;
/// The height of a button or a field.
pub const ROW: f32 = 30.0;

const HUES: [Color32; 6] = [
    Color32::from_rgb(139, 132, 236),
    Color32::from_rgb(98, 176, 226),
    ACCENT,
    Color32::from_rgb(196, 214, 140),
    Color32::from_rgb(108, 212, 184),
    Color32::from_rgb(234, 128, 150),
];

pub fn layer_colour(layer: Layer) -> Color32 {
    HUES[layer as usize]
}

pub fn band_colour(band: Band) -> Color32 {
    HUES[[3, 5, 4, 1][band as usize]]
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Title,
    Heading,
    Strong,
    Body,
    Small,
    /// Spaced capitals over a group of controls.
    Caption,
    Code,
}

impl Face {
    pub fn font(self) -> FontId {
        match self {
            Self::Title => FontId::proportional(22.0),
            Self::Heading => FontId::proportional(16.0),
            Self::Strong | Self::Body => FontId::proportional(13.0),
            Self::Small => FontId::proportional(11.5),
            Self::Caption => FontId::proportional(10.5),
            Self::Code => FontId::monospace(12.5),
        }
    }

    pub fn format(self, colour: Color32) -> TextFormat {
        let mut format = TextFormat::simple(self.font(), colour);
        match self {
            Self::Title | Self::Heading | Self::Strong => format.coords.push(b"wght", 580.0),
            Self::Caption => {
                format.coords.push(b"wght", 580.0);
                format.extra_letter_spacing = 0.9;
            }
            Self::Body | Self::Small | Self::Code => {}
        }
        format
    }

    pub fn job(self, text: &str, colour: Color32) -> LayoutJob {
        let text = if self == Self::Caption { text.to_uppercase() } else { text.to_owned() };
        LayoutJob::single_section(text, self.format(colour))
    }
}

/// A card that floats over the views.
pub fn card() -> egui::Frame {
    egui::Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.0, LINE))
        .corner_radius(RADIUS)
        .inner_margin(GAP)
}

pub fn install(ctx: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    let inter = egui::FontData::from_static(ttf_inter::REGULAR);
    fonts.font_data.insert("Inter".into(), inter.into());
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "Inter".into());
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.style_mut_of(egui::Theme::Dark, restyle);
}

fn restyle(style: &mut egui::Style) {
    let faces = [
        (TextStyle::Heading, Face::Heading),
        (TextStyle::Body, Face::Body),
        (TextStyle::Button, Face::Body),
        (TextStyle::Small, Face::Small),
        (TextStyle::Monospace, Face::Code),
    ];
    style.text_styles = faces.map(|(style, face)| (style, face.font())).into();
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(8.0, 8.0);
    style.spacing.button_padding = vec2(10.0, 5.0);
    style.spacing.menu_margin = Margin::same(8);
    style.spacing.tooltip_width = 320.0;
    style.spacing.scroll.bar_width = 6.0;
    style.spacing.scroll.dormant_handle_opacity = 0.2;
    style.spacing.scroll.active_handle_opacity = 0.3;
    style.spacing.scroll.interact_handle_opacity = 0.5;

    let visuals = &mut style.visuals;
    visuals.panel_fill = GROUND;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, LINE);
    visuals.popup_shadow = Shadow::NONE;
    visuals.menu_corner_radius = CornerRadius::from(SMALL_RADIUS);
    visuals.extreme_bg_color = GROUND;
    visuals.weak_text_color = Some(FAINT);
    visuals.selection.bg_fill = ACCENT.gamma_multiply(0.3);
    visuals.selection.stroke = Stroke::new(1.0, ACCENT);
    visuals.text_cursor.stroke = Stroke::new(1.5, ACCENT);
    let widgets = &mut visuals.widgets;
    for (state, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, RAISED),
        (&mut widgets.hovered, LINE),
        (&mut widgets.active, LINE),
        (&mut widgets.open, LINE),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        state.bg_stroke = Stroke::new(1.0, LINE);
        state.fg_stroke = Stroke::new(1.0, PAPER);
        state.corner_radius = CornerRadius::from(SMALL_RADIUS);
        state.expansion = 0.0;
    }
}
