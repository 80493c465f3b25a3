// One preview at a time, with a crossfade. It uses audio elements, since Web Audio hears only
// silence from a file: address.

import { Signal, toast } from "review/dom";

/** @import { Entry } from "review/catalogue" */
/** @typedef {{ audio: HTMLAudioElement, level: number }} Deck */

const FADE_MS = 350;
/** The one that plays, those fading out, and the next ones, which load ahead. */
const MOST_DECKS = 6;
/** An iPhone lets no page set a volume, so there one piece cuts to the next. */
const CAN_FADE = !/iP(hone|ad|od)/.test(navigator.userAgent);

/** @type {Map<Entry, Deck>} */
const decks = new Map();
/** @type {Deck | undefined} */
let live;
let wanted = false;
let fading = 0;

export const playerChanged = new Signal();
export const previewEnded = new Signal();

/** @param {Entry} entry */
function makeDeck(entry) {
  const deck = { audio: new Audio(entry.audio), level: 0 };
  deck.audio.addEventListener("ended", () => deck === live && previewEnded.send());
  return deck;
}

/**
 * Loads a preview, so that it can start at once.
 * @param {Entry} entry
 */
export function prepare(entry) {
  const deck = decks.get(entry) ?? makeDeck(entry);
  // Put last, as the most recently used.
  decks.delete(entry);
  decks.set(entry, deck);
  for (const [old, spare] of decks) {
    if (decks.size <= MOST_DECKS) break;
    if (spare === live) continue;
    decks.delete(old);
    spare.audio.removeAttribute("src");
    spare.audio.load();
  }
  return deck;
}

/** @param {Entry} entry */
export function play(entry) {
  const deck = prepare(entry);
  if (deck !== live && deck.level === 0) deck.audio.currentTime = 0;
  [live, wanted] = [deck, true];
  deck.audio.volume = Math.sin((deck.level * Math.PI) / 2);
  deck.audio.play().catch((/** @type {DOMException} */ error) => {
    if (error.name === "AbortError" || deck !== live) return;
    pause();
    toast(`Cannot play ${entry.audio}. If it is there, review again with --format flac for this browser.`);
  });
  fade();
}

export function pause() {
  wanted = false;
  fade();
}

/** @param {Entry | undefined} entry */
export function isPlaying(entry) {
  return wanted && entry !== undefined && decks.get(entry) === live;
}

/** @param {Entry} entry */
export function toggle(entry) {
  if (isPlaying(entry)) pause();
  else play(entry);
}

/** @param {Entry} entry */
export function position(entry) {
  return live && decks.get(entry) === live ? live.audio.currentTime : 0;
}

/**
 * @param {Entry} entry
 * @param {number} seconds
 */
export function playFrom(entry, seconds) {
  play(entry);
  prepare(entry).audio.currentTime = Math.max(0, seconds);
}

/** Equal power. A timer drives it, since frames stop in a hidden tab and the sound goes on. */
function fade() {
  let then = performance.now();
  clearInterval(fading);
  fading = setInterval(() => {
    const step = CAN_FADE ? (performance.now() - then) / FADE_MS : 1;
    then = performance.now();
    let settled = true;
    for (const deck of decks.values()) {
      const target = deck === live && wanted ? 1 : 0;
      deck.level = target ? Math.min(1, deck.level + step) : Math.max(0, deck.level - step);
      deck.audio.volume = Math.sin((deck.level * Math.PI) / 2);
      if (target === 0 && deck.level === 0) deck.audio.pause();
      settled &&= deck.level === target;
    }
    if (settled) clearInterval(fading);
  }, 12);
  playerChanged.send();
}
