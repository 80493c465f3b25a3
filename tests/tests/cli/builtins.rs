//! The built-in shaders, drawn and read.

use rorschach_tests::{Sandbox, root};

fn shaders() -> Vec<String> {
    let paths =
        std::fs::read_dir(root().join("presets")).unwrap().map(|entry| entry.unwrap().path());
    let shaders = paths.filter(|path| path.extension().is_some_and(|ending| ending == "glsl"));
    let names: Vec<String> =
        shaders.map(|path| path.file_stem().unwrap().to_string_lossy().into()).collect();
    assert!(names.len() >= 16);
    names
}

fn frame(dir: &Sandbox, name: &str, options: &str) -> Vec<u8> {
    dir.run(&format!("frame {name} {options} --size 96x54 --set period=off --force -o a.png")).ok();
    image::open(dir.path("a.png")).unwrap().into_rgb8().into_raw()
}

fn apart(one: &[u8], other: &[u8]) -> f64 {
    let gaps = one.iter().zip(other).map(|(one, other)| f64::from(one.abs_diff(*other)));
    gaps.sum::<f64>() / one.len() as f64
}

#[test]
fn each_moves_with_time_and_sound_and_repeats_after_20_seconds() {
    let dir = Sandbox::new();
    for name in shaders() {
        let loud = |time: f64| frame(&dir, &name, &format!("--time {time} --levels 1,1,1,1"));
        let start = loud(0.5);
        let [again, later, quiet] = [loud(20.5), loud(7.0), frame(&dir, &name, "--time 0.5")]
            .map(|other| apart(&start, &other));
        assert!(again < 0.1, "{name} is {again} from itself a period later");
        assert!(later > 1.0, "{name} moves by only {later}");
        assert!(quiet > 2.0, "{name} answers the sound by only {quiet}");
    }
}

#[test]
fn no_two_have_the_same_genome() {
    let dir = Sandbox::new();
    let genome = |name: &String| -> Vec<f64> {
        let read = dir.run(&format!("inspect {name} --json")).json();
        read["genome"].as_object().unwrap().values().filter_map(|value| value.as_f64()).collect()
    };
    let names = shaders();
    let genomes: Vec<_> = names.iter().map(genome).collect();
    for (at, one) in genomes.iter().enumerate() {
        for (other, name) in genomes.iter().zip(&names).take(at) {
            let widest =
                one.iter().zip(other).map(|(one, other)| (one - other).abs()).fold(0.0, f64::max);
            assert!(widest > 0.2, "{name} and {} differ by at most {widest}", names[at]);
        }
    }
}
