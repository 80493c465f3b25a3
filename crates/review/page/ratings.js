// Ratings, kept by the browser under each piece's id and genome. Each is stored by itself, so two
// tabs never write over one another's.

import { entries, reviewName } from "review/catalogue";
import { Signal, toast } from "review/dom";

/** @import { Entry } from "review/catalogue" */
/** @typedef {{ stars: number, tags: string[], wins: number, losses: number, changed: number }} Rating */

/** Of the stored ratings and the exported file. */
export const FORMAT = 1;
const PREFIX = `rorschach/${reviewName}/`;
/** @type {Rating} */
const UNRATED = { stars: 0, tags: [], wins: 0, losses: 0, changed: 0 };

/** @type {Map<string, Rating>} */
const ratings = new Map();
/** @type {Set<string>} */
const fromNewerPage = new Set();
export const ratingsChanged = new Signal();

/**
 * Keeps what makes sense of something stored or imported.
 * @param {Partial<Record<keyof Rating, unknown>>} found
 * @returns {Rating}
 */
export function asRating(found) {
  const whole = (/** @type {unknown} */ value) => Math.max(0, Math.floor(Number(value)) || 0);
  return {
    stars: Math.min(5, whole(found.stars)),
    tags: Array.isArray(found.tags) ? [...new Set(found.tags.map(String))] : [],
    wins: whole(found.wins),
    losses: whole(found.losses),
    changed: whole(found.changed),
  };
}

/** @param {string} item */
function load(item) {
  const key = item.slice(PREFIX.length);
  const stored = JSON.parse(localStorage.getItem(item) ?? "{}");
  if (stored.format > FORMAT) fromNewerPage.add(key);
  else ratings.set(key, asRating(stored));
}

function warnUnsaved() {
  toast("This browser will not store ratings. Export them before you close the page.");
}

/** @param {Entry} entry */
export function ratingOf(entry) {
  return ratings.get(entry.rating_key) ?? UNRATED;
}

/** @param {Rating} rating */
export function saysAnything(rating) {
  return rating.stars + rating.tags.length + rating.wins + rating.losses > 0;
}

/**
 * @param {Entry} entry
 * @param {Rating} rating
 */
export function store(entry, rating) {
  if (fromNewerPage.has(entry.rating_key)) {
    toast("A newer rorschach rated this piece. Update, and run the review again.");
    return;
  }
  ratings.set(entry.rating_key, rating);
  try {
    localStorage.setItem(PREFIX + entry.rating_key, JSON.stringify({ format: FORMAT, ...rating }));
  } catch {
    warnUnsaved();
  }
}

/**
 * @param {Entry} entry
 * @param {Partial<Rating>} change
 */
export function rate(entry, change) {
  store(entry, { ...ratingOf(entry), ...change, changed: Date.now() });
  ratingsChanged.send();
}

/** How many pieces have ratings here, though the last review into this folder left them out. */
export function countUnlisted() {
  const listed = new Set(entries.map((entry) => entry.rating_key));
  return [...ratings].filter(([key, rating]) => !listed.has(key) && saysAnything(rating)).length;
}

export function knownTags() {
  return [...new Set([...ratings.values()].flatMap((rating) => rating.tags))].sort();
}

try {
  Object.keys(localStorage).filter((item) => item.startsWith(PREFIX)).forEach(load);
} catch {
  warnUnsaved();
}

addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(PREFIX)) return;
  load(key);
  ratingsChanged.send();
});
