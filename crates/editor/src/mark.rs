//! The product's mark: a small folded blot.

use egui::{IconData, Painter, Pos2, Vec2, vec2};

use crate::theme::{GROUND, PAPER};

/// The centre and the radius of each drop of the right half, in points.
const DROPS: [(f32, f32, f32); 6] = [
    (0.0, 1.5, 3.4),
    (4.6, -1.7, 4.2),
    (8.6, -5.5, 2.3),
    (3.6, 5.3, 2.7),
    (9.4, 4.1, 1.2),
    (0.0, -7.1, 1.2),
];

fn drops() -> impl Iterator<Item = (Vec2, f32)> {
    DROPS.into_iter().flat_map(|(x, y, radius)| [(vec2(-x, y), radius), (vec2(x, y), radius)])
}

pub fn paint(painter: &Painter, centre: Pos2) {
    for (offset, radius) in drops() {
        painter.circle_filled(centre + offset, radius, PAPER);
    }
}

/// Ink on a disc of paper, for a task bar.
pub fn window_icon() -> IconData {
    const SIDE: u32 = 64;
    const ZOOM: f32 = 2.3;
    let half = SIDE as f32 / 2.0;
    let pixel = |index: u32| {
        let at = vec2((index % SIDE) as f32, (index / SIDE) as f32) + Vec2::splat(0.5 - half);
        let cover =
            |centre: Vec2, radius: f32| (radius + 0.5 - (at - centre).length()).clamp(0.0, 1.0);
        let ink = drops().map(|(centre, radius)| cover(centre * ZOOM, radius * ZOOM));
        let [red, green, blue, _] = PAPER.lerp_to_gamma(GROUND, ink.fold(0.0, f32::max)).to_array();
        [red, green, blue, (255.0 * cover(Vec2::ZERO, half - 0.5)) as u8]
    };
    IconData { rgba: (0..SIDE * SIDE).flat_map(pixel).collect(), width: SIDE, height: SIDE }
}
