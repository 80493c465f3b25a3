use rorschach_forms::{Epicycles, Outline};

use crate::assert_near;

fn page(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200">{body}</svg>"#)
}

#[track_caller]
fn points(svg: impl AsRef<[u8]>) -> Vec<[f64; 2]> {
    match Outline::from_svg(svg.as_ref()).unwrap() {
        Outline::Points(points) => points,
        Outline::Shape(shape) => panic!("{shape:?}"),
    }
}

/// Wide at the foot, with its right angle on the left.
const TRIANGLE: &str = r#"<path d="M40 40 L40 120 L160 120 Z"/>"#;

#[test]
fn a_triangle_is_the_same_from_every_editor() {
    let inkscape = r##"<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Created with Inkscape -->
<svg width="210mm" height="297mm" viewBox="0 0 210 297" version="1.1"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" xmlns="http://www.w3.org/2000/svg">
  <sodipodi:namedview id="view" pagecolor="#ffffff" inkscape:document-units="mm"/>
  <defs><marker id="dot"><circle r="4"/></marker></defs>
  <g inkscape:groupmode="layer" style="display:none"><circle cx="9" cy="9" r="90"/></g>
  <g inkscape:groupmode="layer" transform="translate(100,-5)"><g transform="rotate(90)">
    <path style="fill:none;stroke:#000;stroke-width:0.26" d="m 20,0 h 40 v -60 z"/></g></g>
</svg>"##;
    let illustrator = r##"<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
	<!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
]>
<svg version="1.1" xmlns:i="&ns_ai;" xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
	 x="0px" y="0px" viewBox="0 0 200 200" xml:space="preserve">
<style type="text/css">.st0{display:none;} .st1{fill:#231F20;} .st2{fill:none;}</style>
<switch><foreignObject requiredExtensions="&ns_ai;" x="0" y="0" width="1" height="1"/><g i:extraneous="self">
<rect class="st0" width="50" height="50"/><rect class="st2" x="5" width="190" height="150"/>
<defs><polygon id="shape" points="0,0 0,8 12,8 "/></defs>
<use xlink:href="#shape" class="st1" transform="matrix(10 0 0 10 40 40)"/></g></switch>
</svg>"##;
    let figma = r##"<svg width="200" height="200" viewBox="0 0 200 200" fill="none" xmlns="http://www.w3.org/2000/svg">
<rect width="200" height="200" fill="#F5F5F5"/>
<g clip-path="url(#clip0_1_2)"><rect width="200" height="200" rx="12" fill="white"/>
<path fill-rule="evenodd" d="M40 40V120H160L40 40Z" fill="#D9D9D9"/></g>
<defs><clipPath id="clip0_1_2"><rect width="200" height="200" fill="white"/></clipPath></defs>
</svg>"##;
    let windows = format!("\u{feff}{}", inkscape.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();

    let plain = points(page(TRIANGLE));
    assert_near(plain[0][0], -1.0, 1e-3);
    assert_near(plain[0][1], 2.0 / 3.0, 1e-3);
    for saved in
        [inkscape.as_bytes(), illustrator.as_bytes(), figma.as_bytes(), windows.as_bytes(), &wide]
    {
        for (found, expected) in points(saved).as_flattened().iter().zip(plain.as_flattened()) {
            assert_near(*found, *expected, 1e-3);
        }
    }
}

#[test]
fn a_circle_is_one_circle() {
    let outline =
        Outline::from_svg(page(r#"<circle cx="70" cy="90" r="30"/>"#).as_bytes()).unwrap();
    let circles = Epicycles { harmonics: 8, outline }.grow().unwrap().circles;
    assert_eq!(circles[0].frequency.abs(), 1);
    assert_near(circles[0].radius, 1.0, 1e-3);
    assert!(circles[1].radius < 1e-3);
}

#[test]
fn several_shapes_are_joined_by_their_shortest_bridge() {
    let points = points(page(
        r#"<circle cx="50" cy="50" r="40"/><ellipse cx="150" cy="50" rx="40" ry="40"/>"#,
    ));
    let on = |centre: f64, [x, y]: [f64; 2]| ((x - centre).hypot(y) - 4.0 / 9.0).abs() < 0.005;
    let [left, right] =
        [-5.0 / 9.0, 5.0 / 9.0].map(|centre| points.iter().filter(|&&at| on(centre, at)).count());
    let bridge = points.iter().filter(|[x, y]| x.abs() < 0.105 && y.abs() < 0.005).count();
    assert!(left >= 58 && right >= 58 && left + right + bridge == 128, "{left} {right} {bridge}");
}

#[test]
fn an_open_stroke_is_walked_there_and_back() {
    let points = points(page(r#"<polyline points="0,0 0,100 100,100" fill="none" stroke="red"/>"#));
    assert!(points.iter().all(|[x, y]| x.min(*y) < -0.999));
}

#[test]
fn a_square_that_fills_its_page_is_no_backdrop_when_alone() {
    assert!(
        points(page(r#"<rect width="200" height="200"/>"#))
            .iter()
            .all(|[x, y]| x.abs().max(y.abs()) > 0.999)
    );
}

#[test]
fn a_drawing_with_no_outline_says_what_to_do() {
    let refusal = |svg: &[u8]| Outline::from_svg(svg).unwrap_err().to_string();
    assert!(
        refusal(page("<text y=\"20\">Hello</text>").as_bytes()).contains("convert text to paths")
    );
    assert!(refusal(page("<path d=\"M5 5 L5 5\"/>").as_bytes()).contains("no visible path"));
    assert!(refusal(b"\x1f\x8b\x08\0").contains("uncompressed SVG"));
    assert!(refusal(b"").contains("SVG"));
    assert!(refusal(&vec![b' '; (32 << 20) + 1]).contains("32 MiB"));
}

#[test]
fn a_small_drawing_that_stands_for_an_enormous_one_is_refused() {
    let refusal = |body: &str| Outline::from_svg(page(body).as_bytes()).unwrap_err().to_string();
    let tenfold = |level: usize| {
        format!("<g id='a{}'>{}</g>", level + 1, format!("<use href='#a{level}'/>").repeat(10))
    };
    let curls = format!("<path id='a0' d='M0 0{}'/>", "c9 90-90 9 1 1".repeat(2000));
    assert!(refusal(&(curls + &String::from_iter((0..4).map(tenfold)))).contains("clones"));
    for radius in ["1e30", "1.5E+300", &"9".repeat(40)] {
        let arc = format!("<path d='M0 0A{radius} {radius} 0 1 0 50 50'/>");
        assert!(refusal(&arc).contains("20 digits"), "{radius}");
        assert!(refusal(&format!("<circle r='{radius}'/>")).contains("20 digits"), "{radius}");
    }
    let nested = |depth| {
        "<svg x='0' width='199' height='199'>".repeat(depth) + TRIANGLE + &"</svg>".repeat(depth)
    };
    assert!(refusal(&nested(1000)).contains("limit"));
    assert_eq!(points(page(&nested(250))), points(page(TRIANGLE)));
    let precise = "<path d='M40.000000000000000000000001 40 l1e-30 80 H1.6e2 Z'/>";
    assert_eq!(points(page(precise)), points(page(TRIANGLE)));
}

#[test]
fn ornaments_and_backdrops_change_nothing_however_many() {
    let ornament = |(tag, property): (&str, &str)| {
        let level = |level: usize| {
            let next = format!("url(#{tag}{})", level + 1);
            let part = format!("<path d='M0 0L1 0L0 1Z' style='{property}: {next}'/>").repeat(20);
            let units = "clipPathUnits='objectBoundingBox' width='1' height='1'";
            format!("<{tag} id='{tag}{level}' {units}>{part}</{tag}>")
        };
        let adorned = TRIANGLE.replace("/>", &format!(" style='{property}: url(#{tag}0)'/>"));
        String::from_iter((0..8).map(level)) + &adorned
    };
    let ornaments =
        [("marker", "marker"), ("clipPath", "clip-path"), ("mask", "mask"), ("pattern", "fill")];
    let backdrops = "<rect width='200' height='200'/>".repeat(50_000) + TRIANGLE;
    for body in ornaments.map(ornament).into_iter().chain([backdrops]) {
        assert_eq!(points(page(&body)), points(page(TRIANGLE)), "{}", &body[..20]);
    }
}
