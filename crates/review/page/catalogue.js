// The catalogue that `rorschach review` wrote into the page.

import { byId } from "review/dom";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} name
 * @property {string | null} source
 * @property {string} rating_key
 * @property {string} audio
 * @property {string} thumbnail
 * @property {string} spectrogram
 * @property {string} preset
 * @property {string} preset_script
 * @property {string} command
 * @property {number} from
 * @property {number} seconds
 * @property {string} mode
 * @property {string} key
 * @property {number} tempo
 * @property {[string, string, string]} timbres
 * @property {Record<string, number> | null} genome
 * @property {number | null} lufs
 * @property {number | null} true_peak_db
 * @property {number} brightness
 * @property {number} density
 * @property {number[]} traits
 * @property {string | null} notice
 * @property {boolean} shortlisted
 * @property {number[]} similar
 * @property {number | null} twin
 * @property {[number, number]} map
 */

/** @type {{ organisms: Entry[], failures: string[], pending: number }} */
export const catalogue = JSON.parse(byId("catalogue").textContent ?? "");
export const entries = catalogue.organisms;

/** @type {string} */
export const reviewName = JSON.parse(byId("review").textContent ?? "");

/** Darkest first. */
export const MODE_COLOURS = new Map([
  ["aeolian", "#8b8fe0"],
  ["minor-pentatonic", "#5aa9e6"],
  ["dorian", "#4fc1a6"],
  ["mixolydian", "#ee7f8f"],
  ["major-pentatonic", "#b3cf62"],
  ["lydian", "#d79bf0"],
]);

/** @param {Entry} entry */
export function label(entry) {
  return entry.name === entry.id ? entry.name : `${entry.name} · ${entry.id}`;
}

/** @param {string} mode */
export function modeName(mode) {
  return mode.replace("-", " ");
}

/** @param {Entry} entry */
export function summary(entry) {
  const key = entry.key.replace("#", "♯").replace("b", "♭");
  return `${key} ${modeName(entry.mode)} · ${Math.round(entry.tempo)} BPM`;
}

/**
 * @param {Entry} a
 * @param {Entry} b
 */
export function distance(a, b) {
  return Math.hypot(...a.traits.map((value, index) => value - (b.traits[index] ?? 0)));
}
