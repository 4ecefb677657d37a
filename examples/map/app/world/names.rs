//! Invented names. Those of one country share a few endings, as if they were of one language.

use fastrand::Rng;

const STARTS: [&str; 40] = [
    "Al", "Ar", "Ash", "Bel", "Bor", "Bran", "Cal", "Cor", "Dal", "Dun", "El", "Es", "Fal", "Fen", "Gal", "Gor", "Hal",
    "Hol", "Is", "Jor", "Kel", "Kir", "Lan", "Lor", "Mar", "Mel", "Nor", "Or", "Os", "Pel", "Ran", "Ros", "Sal", "Sel",
    "Tal", "Tor", "Ul", "Val", "Ver", "Wyn",
];
const MIDDLES: [&str; 16] =
    ["a", "e", "i", "o", "an", "en", "in", "er", "ar", "el", "is", "ora", "eri", "ava", "ume", "ith"];
const ENDINGS: [[&str; 6]; 6] = [
    ["ford", "wick", "ton", "mere", "dale", "bury"],
    ["vik", "holm", "stad", "fjell", "sund", "by"],
    ["mont", "ville", "court", "lac", "val", "champ"],
    ["grad", "va", "sk", "pol", "nitsa", "vo"],
    ["ta", "nza", "dor", "lla", "res", "mar"],
    ["berg", "heim", "bach", "feld", "dorf", "wald"],
];
const LANDS: [&str; 8] = ["ia", "land", "mark", "avia", "onia", "esse", "istan", "ora"];

pub fn country(dice: &mut Rng) -> String {
    [pick(dice, &STARTS), pick(dice, &["", "d", "v", "en", "ar", "th"]), pick(dice, &LANDS)].concat()
}

pub fn province(dice: &mut Rng, country: usize) -> String {
    [pick(dice, &STARTS), pick(dice, &MIDDLES), pick(dice, &ENDINGS[country % ENDINGS.len()])].concat()
}

pub fn district(dice: &mut Rng, country: usize) -> String {
    let kinds = ["", "", "", "", "", "", "", "Old ", "New ", "Upper ", "Lower ", "East ", "West ", "Little "];
    pick(dice, &kinds).to_owned() + &province(dice, country)
}

fn pick(dice: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[dice.usize(..choices.len())]
}
