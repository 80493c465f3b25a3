// Blind A/B among the pieces shown. Names and pictures appear only after the choice.

import { label, summary } from "review/catalogue";
import { byId, counted, make } from "review/dom";
import { isPlaying, pause, play, playerChanged, prepare, toggle } from "review/player";
import { rate, ratingOf } from "review/ratings";
import { shown } from "review/shown";

/** @import { Entry } from "review/catalogue" */

/** @type {[Entry, Entry] | undefined} */
let pair;
/** @type {0 | 1} */
let lastHeard = 0;

/** Deals two pieces from those that have been tried least, in a random order. */
export function deal() {
  const distinct = [...new Map(shown.map((entry) => [entry.rating_key, entry])).values()];
  const turn = (/** @type {Entry} */ entry) =>
    ratingOf(entry).wins + ratingOf(entry).losses + 1.5 * Math.random();
  const queue = distinct.map((entry) => ({ entry, turn: turn(entry) })).sort((a, b) => a.turn - b.turn);
  const [a, b] = queue.map(({ entry }) => entry);
  pair = a && b && (Math.random() < 0.5 ? [a, b] : [b, a]);
  lastHeard = 0;
  pause();
  pair?.forEach(prepare);
  byId("duel-sides").hidden = byId("duel-skip").hidden = !pair;
  byId("duel-note").textContent = pair
    ? `Two of the ${counted(distinct.length, "piece")} shown, at the same loudness. Hear each, then choose.`
    : "Show at least two pieces to compare them.";
}

/** @param {0 | 1} side */
export function hear(side = lastHeard) {
  lastHeard = side;
  if (pair) toggle(pair[side]);
}

export function skip() {
  deal();
  if (pair) play(pair[0]);
}

/** @param {0 | 1} side */
export function pick(side) {
  if (!pair) return;
  const [winner, loser] = side === 0 ? pair : [pair[1], pair[0]];
  rate(winner, { wins: ratingOf(winner).wins + 1 });
  rate(loser, { losses: ratingOf(loser).losses + 1 });
  const unveil = (/** @type {Entry} */ entry) => {
    const words = [make("b", {}, label(entry)), make("span", {}, summary(entry))];
    return make("figure", {}, make("img", { src: entry.thumbnail, alt: "" }), make("figcaption", {}, ...words));
  };
  byId("duel-last").replaceChildren(make("em", {}, "You chose"), unveil(winner), make("em", {}, "over"), unveil(loser));
  skip();
}

for (const [side, name] of /** @type {const} */ ([[0, "a"], [1, "b"]])) {
  byId(`hear-${name}`).addEventListener("click", () => hear(side));
  byId(`pick-${name}`).addEventListener("click", () => pick(side));
  playerChanged.on(() => (byId(`hear-${name}`).ariaPressed = String(isPlaying(pair?.[side]))));
}
byId("duel-skip").addEventListener("click", skip);
