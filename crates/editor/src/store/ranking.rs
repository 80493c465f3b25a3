//! From picks to a ranking, by Bradley and Terry's model: the order of the picks does not matter,
//! and beating a favourite counts for more than beating a dud.

use std::collections::BTreeMap;

use super::Contestant;

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub contestant: Contestant,
    /// Its chance against an average organism, in percent.
    pub score: f64,
    pub wins: u32,
    pub losses: u32,
    pub strikes: u32,
}

const ROUNDS: usize = 60;

pub(super) fn rank(picks: &[[Contestant; 2]], strikes: &[Contestant]) -> Vec<Standing> {
    let mut table = Vec::new();
    let mut places = BTreeMap::new();
    let mut place_of = |contestant| {
        *places.entry(contestant).or_insert_with(|| {
            let contestant = Contestant::clone(contestant);
            table.push(Standing { contestant, score: 0.0, wins: 0, losses: 0, strikes: 0 });
            table.len() - 1
        })
    };
    let duels: Vec<[usize; 2]> =
        picks.iter().map(|pick| pick.each_ref().map(&mut place_of)).collect();
    let struck: Vec<usize> = strikes.iter().map(place_of).collect();
    for &[winner, loser] in &duels {
        table[winner].wins += 1;
        table[loser].losses += 1;
    }
    for place in struck {
        table[place].strikes += 1;
    }

    // Each starts with a win and a loss against the average, so one pick is not a certainty.
    let mut strengths = vec![1.0; table.len()];
    for _ in 0..ROUNDS {
        let mut exposure: Vec<f64> = strengths.iter().map(|own| 2.0 / (own + 1.0)).collect();
        for &[winner, loser] in &duels {
            let share = 1.0 / (strengths[winner] + strengths[loser]);
            exposure[winner] += share;
            exposure[loser] += share;
        }
        for ((strength, standing), exposure) in strengths.iter_mut().zip(&table).zip(exposure) {
            *strength = f64::from(standing.wins + 1) / exposure;
        }
    }
    for (standing, strength) in table.iter_mut().zip(strengths) {
        let has_met_another = standing.wins + standing.losses > 0;
        standing.score = if has_met_another { 100.0 * strength / (strength + 1.0) } else { 0.0 };
    }
    table.sort_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.contestant.cmp(&b.contestant)));
    table
}

/// The byte-order mark is what makes Excel read the file as UTF-8.
pub fn ranking_csv(ranking: &[Standing]) -> csv::Result<Vec<u8>> {
    let mut sheet = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    sheet.write_record(["rank", "name", "id", "score", "wins", "losses", "strikes", "file"])?;
    for (Standing { contestant, score, wins, losses, strikes }, rank) in ranking.iter().zip(1..) {
        let [name, id] = [&contestant.name, &contestant.id].map(|text| inert(text));
        let file = inert(contestant.file.as_deref().unwrap_or_default());
        sheet.serialize((rank, name, id, format!("{score:.1}"), wins, losses, strikes, file))?;
    }
    sheet.into_inner().map_err(|error| error.into_error().into())
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.into() }
}
