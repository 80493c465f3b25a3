use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::kittest::Queryable;
use rorschach_core::{Id, Setting};
use rorschach_forms::{Julia, Lsystem, Mandelbrot, Outline, Recipe, Walk};
use rorschach_organism::Organism;

use crate::window::{Disk, Window};

fn growing(recipe: Recipe) -> Window {
    let mut window =
        Window::open(&Disk::new(), true, Organism::from_recipe(recipe, Id::from(7)).unwrap());
    window.press(Key::Num5);
    window.until_shown("It gives");
    window
}

fn button(window: &mut Window, pos: Pos2, pressed: bool) {
    window.send(Event::PointerMoved(pos));
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    window.send(Event::PointerButton { pos, button, pressed, modifiers });
}

#[test]
fn looking_changes_nothing_until_the_form_is_played() {
    let mut window = Disk::new().app();
    window.press(Key::Num5);
    window.until_shown("4,118");
    window.frames(20);
    assert!(window.chosen().recipe().is_none());
    window.click("Play this form");
    window.until("the weed is chosen", |window| window.chosen().name == "weed");
    assert_eq!(window.chosen().id(), &Id::from(42));
}

#[test]
fn the_facts_follow_a_drag_and_letting_go_is_one_step_to_undo() {
    let walk = Recipe::Walk(Walk::default());
    let mut window = growing(walk.clone());
    window.host_mut().chosen.settings.set(Setting::Tempo, 77.0);
    let motif = window.chosen().essence().contour.motif;
    let start = window.harness.get_by_role_and_label(Role::Slider, "Steps").rect().left_center()
        + vec2(60.0, 0.0);
    button(&mut window, start, true);
    window.send(Event::PointerMoved(start - vec2(70.0, 0.0)));
    window.until("a shorter walk is told", |window| !window.shows("701"));
    window.frames(20);
    assert_eq!(window.chosen().recipe(), Some(&walk));

    button(&mut window, start - vec2(70.0, 0.0), false);
    let short = Recipe::Walk(Walk { steps: 50, ..Walk::default() });
    window.until("it is chosen", |window| window.chosen().recipe() == Some(&short));
    assert_ne!(window.chosen().essence().contour.motif, motif);
    assert_eq!(window.chosen().settings.get(Setting::Tempo), 77.0);

    window.press(Key::Escape);
    window.press(Key::Z);
    assert_eq!(window.chosen().recipe(), Some(&walk));
    window.until_shown("701");
}

#[test]
fn a_half_typed_rule_is_explained_while_the_last_form_plays_on() {
    let sprig = Recipe::Lsystem(Lsystem::classic("sprig").unwrap());
    let mut window = growing(sprig.clone());
    window.click("Rules");
    window.send(Event::Text("[+F".into()));
    window.until_shown("position 14: this bracket is never closed");
    window.frames(20);
    assert_eq!(window.chosen().recipe(), Some(&sprig));
    window.send(Event::Text("]".into()));
    window.until_shown("1,296");
    window.until("it is chosen", |window| window.chosen().recipe() != Some(&sprig));
}

#[test]
fn an_svg_file_opens_as_epicycles() {
    let disk = Disk::new();
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0H90V40Z"/></svg>"#;
    let mut window = disk.plugin();
    window.name_file(Key::O, &disk.write("sail.SVG", svg));
    window.until_shown("these partials");
    let Some(Recipe::Epicycles(epicycles)) = window.chosen().recipe() else { panic!("no form") };
    assert!(matches!(epicycles.outline, Outline::Points(_)));
    assert_eq!(window.chosen().name, "sail");
}

#[test]
fn a_click_on_the_sketch_dives_towards_that_point() {
    let mut window = growing(Recipe::Mandelbrot(Mandelbrot::default()));
    let sketch = window.find("Dive").rect();
    let above = sketch.center() - vec2(0.0, sketch.width() * 0.075);
    button(&mut window, above, true);
    button(&mut window, above, false);
    window.until("it has dived", |window| match window.chosen().recipe() {
        Some(Recipe::Mandelbrot(Mandelbrot { view })) => {
            view.zoom == 2.0 && (view.centre[0] + 0.7).hypot(view.centre[1] - 0.25) < 0.01
        }
        _ => false,
    });
}

#[test]
fn the_sketch_is_coarse_only_while_a_slider_moves_it() {
    let width = |window: &Window| {
        let textures = window.harness.ctx.tex_manager();
        let textures = textures.read();
        let sketches = textures.allocated().filter(|(_, texture)| texture.name == "sketch");
        sketches.map(|(_, texture)| texture.size[0]).min().unwrap()
    };
    let mut window = growing(Recipe::Julia(Julia::default()));
    let fine = width(&window);
    let knob = window.harness.get_by_role_and_label(Role::Slider, "c, real part").rect().center();
    button(&mut window, knob, true);
    window.until("it is coarse", |window| width(window) < fine);
    button(&mut window, knob, false);
    window.until("it is fine again", |window| width(window) == fine);
}
