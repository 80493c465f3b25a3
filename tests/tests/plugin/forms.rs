//! A project stores a form's recipe, and grows it again.

use rorschach_tests::Sandbox;
use rorschach_tests::host::{Class, Instance, Transport};

use crate::piece::{Piece, RATE, take_aligned};

const SECONDS: f64 = 3.0;

#[test]
fn each_kind_of_form_gives_its_bounce_before_and_after_a_reopening() {
    let folder = Sandbox::new();
    folder.write(
        "kite.svg",
        "<svg xmlns='http://www.w3.org/2000/svg'><path d='M9 0L20 9L9 40L0 9Z'/></svg>",
    );
    for form in [
        "lsystem --axiom X --rule X=F[+X]F[-X]X --rule X=F[-X]+X --rule F=FF --turn 22.7",
        "walk --steps 1234 --amplitude 0.731",
        "julia --c=-0.7269,0.1889 --orbit=0.013,0.21",
        "mandelbrot --centre=-0.7453,0.1127 --zoom 150",
        "epicycles --outline kite.svg --harmonics 17",
        "reaction --pattern holes --grid 50 --steps 1500",
    ] {
        let flags = "--id 8812 --set sync=own --set start-bar=25 --force";
        folder.run(&format!("grow {form} {flags} -o form.toml")).ok();
        let piece = Piece(folder.path("form.toml").display().to_string());
        let bounce = piece.bounce(SECONDS, RATE);
        // The first instance is gone before the second loads, so that nothing grown is shared.
        let play_and_save = |mut instance: Instance| {
            let mut deck = instance.activate(RATE, 512);
            deck.locate(Transport::playing(0.0, 120.0));
            deck.run(SECONDS);
            take_aligned(&mut deck).assert_sounds_like(&bounce, form);
            instance.save()
        };
        let project = play_and_save(Instance::with_preset(Class::Stereo, &piece.preset()));
        let mut reopened = Instance::new(Class::Stereo);
        assert!(reopened.load(&project));
        assert!(play_and_save(reopened) == project, "{form}");
    }
}
