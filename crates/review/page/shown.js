// Which pieces are shown, in what order, and which of them is chosen.

import { MODE_COLOURS, distance, entries, modeName, summary } from "review/catalogue";
import { Signal, byId, make } from "review/dom";
import { play, prepare } from "review/player";
import { ratingOf } from "review/ratings";

/** @import { Entry } from "review/catalogue" */

const search = byId("search", HTMLInputElement);
const show = byId("show", HTMLSelectElement);
const mode = byId("mode", HTMLSelectElement);
const sort = byId("sort", HTMLSelectElement);

/** It does not change with a rating, or the piece just rated would jump from under the cursor. */
export let shown = entries;
export let chosen = entries[0];
export const shownChanged = new Signal();
export const chosenChanged = new Signal();

/** @type {Record<string, (entry: Entry) => boolean>} */
const FILTERS = {
  all: () => true,
  shortlist: (entry) => entry.shortlisted,
  unrated: (entry) => ratingOf(entry).stars === 0,
  twins: (entry) => entry.twin !== null,
};

/** @type {Record<string, (entry: Entry) => number>} */
const RANKS = {
  stars: (entry) => -ratingOf(entry).stars,
  wins: (entry) => ratingOf(entry).losses - ratingOf(entry).wins,
  slow: (entry) => entry.tempo,
  fast: (entry) => -entry.tempo,
  dark: (entry) => entry.brightness,
  bright: (entry) => -entry.brightness,
  sparse: (entry) => entry.density,
  busy: (entry) => -entry.density,
  like: (entry) => distance(entry, chosen ?? entry),
};

/**
 * A number or a note name must be a whole word, or "7" would find 70 BPM and "d" every dorian.
 * @param {Entry} entry
 * @param {string[]} words
 */
function mentions(entry, words) {
  const music = summary(entry).split(" · ")[0];
  const texts = [entry.name, entry.id, entry.source, entry.key, music, ...entry.timbres];
  const text = [...texts, ...ratingOf(entry).tags].join(" ").normalize().toLowerCase();
  const has = (/** @type {string} */ word) =>
    /^(\d+|[a-g][#b♯♭]?)$/.test(word) ? text.split(/[\s/._-]/).includes(word) : text.includes(word);
  return words.every(has);
}

export function refilter() {
  const words = search.value.normalize().toLowerCase().split(/\s+/).filter(Boolean);
  const passes = FILTERS[show.value] ?? ((entry) => ratingOf(entry).stars >= Number(show.value));
  const rank = RANKS[sort.value] ?? (() => 0);
  shown = entries
    .filter((entry) => passes(entry) && [entry.mode, ""].includes(mode.value))
    .filter((entry) => words.length === 0 || mentions(entry, words))
    .map((entry) => ({ entry, rank: rank(entry) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ entry }) => entry);
  byId("count").textContent = shown.length < entries.length ? `${shown.length} shown` : "";
  shownChanged.send();
}

/** @param {Entry} entry */
export function choose(entry) {
  chosen = entry;
  play(entry);
  const next = shown[shown.indexOf(entry) + 1];
  if (next) prepare(next);
  chosenChanged.send();
}

/**
 * Plays a piece further on or back, and says whether there was one.
 * @param {number} places
 */
export function step(places) {
  const here = chosen ? shown.indexOf(chosen) : -1;
  const there = shown[here < 0 ? 0 : here + places];
  if (there) choose(there);
  return there !== undefined;
}

mode.append(...[...MODE_COLOURS.keys()].map((value) => make("option", { value }, modeName(value))));
if (!entries.some((entry) => entry.shortlisted)) show.querySelector("[value=shortlist]")?.remove();
const filters = byId("filters");
filters.addEventListener("input", refilter);
filters.addEventListener("submit", (event) => event.preventDefault());
// A menu picked with the pointer hands the keys back to the music.
let byPointer = false;
filters.addEventListener("pointerdown", () => (byPointer = true));
filters.addEventListener("keydown", () => (byPointer = false));
for (const menu of [show, mode, sort]) menu.addEventListener("change", () => byPointer && menu.blur());
