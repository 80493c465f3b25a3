// The cards. Only those in view exist, so five thousand scroll as twenty do.

import { MODE_COLOURS, label, summary } from "review/catalogue";
import { byId, make } from "review/dom";
import { isPlaying, playerChanged, prepare, toggle } from "review/player";
import { ratingOf, ratingsChanged } from "review/ratings";
import { choose, chosen, chosenChanged, shown, shownChanged } from "review/shown";

/** @import { Entry } from "review/catalogue" */

/** The spectrogram and the two lines under a card's picture, as grid.css sets them. */
const CAPTION_HEIGHT = 80;

const scroller = byId("grid");
const sheet = byId("cards");
/** @type {Map<Entry, { card: HTMLElement, refresh: () => void }>} */
const cards = new Map();
export let columns = 1;
let [across, down, gap] = [1, 1, 0];

/** @param {Entry} entry */
function makeCard(entry) {
  const stars = make("span", { className: "stars" });
  const badges = make("span", { className: "badges" });
  const dot = make("i", { className: "dot" });
  dot.style.background = MODE_COLOURS.get(entry.mode) ?? "";
  const card = make(
    "button",
    { className: "card", tabIndex: -1, title: entry.source ?? "" },
    make("img", { className: "thumbnail", src: entry.thumbnail, alt: "", decoding: "async" }),
    make("img", { className: "strip", src: entry.spectrogram, alt: "", decoding: "async" }),
    make("span", { className: "line" }, make("b", { dir: "auto" }, label(entry)), stars),
    make("span", { className: "line about" }, dot, make("span", {}, summary(entry))),
    badges,
  );
  card.addEventListener("click", () => (entry === chosen ? toggle(entry) : choose(entry)));
  card.addEventListener("pointerdown", () => prepare(entry));
  const refresh = () => {
    const rating = ratingOf(entry);
    card.classList.toggle("chosen", entry === chosen);
    card.classList.toggle("playing", isPlaying(entry));
    stars.textContent = "★".repeat(rating.stars);
    badges.replaceChildren(
      ...(entry.shortlisted ? [make("span", { className: "shortlisted" }, "shortlist")] : []),
      ...(entry.twin === null ? [] : [make("span", {}, "near twin")]),
      ...(entry.notice === null ? [] : [make("span", {}, "no picture")]),
      ...rating.tags.map((tag) => make("span", {}, tag)),
    );
  };
  refresh();
  return { card, refresh };
}

function place() {
  const first = Math.max(0, Math.floor(scroller.scrollTop / down) - 1) * columns;
  const inView = shown.slice(first, first + (Math.ceil(scroller.clientHeight / down) + 3) * columns);
  for (const [entry, { card }] of cards) {
    if (inView.includes(entry)) continue;
    card.remove();
    cards.delete(entry);
  }
  inView.forEach((entry, offset) => {
    const made = cards.get(entry) ?? makeCard(entry);
    const [row, column] = [Math.floor((first + offset) / columns), offset % columns];
    made.card.style.translate = `${column * across}px ${row * down}px`;
    if (!cards.has(entry)) sheet.append(made.card);
    cards.set(entry, made);
  });
}

function layOut() {
  const width = sheet.clientWidth;
  if (width === 0) return;
  gap = width < 600 ? 10 : 16;
  columns = Math.max(2, Math.floor((width + gap) / (196 + gap)));
  across = (width + gap) / columns;
  down = Math.round((across - gap) * 0.75) + CAPTION_HEIGHT + gap;
  sheet.style.setProperty("--width", `${across - gap}px`);
  sheet.style.height = `${Math.ceil(shown.length / columns) * down}px`;
  byId("none").hidden = shown.length > 0;
  place();
}

function reveal() {
  const row = Math.floor((chosen ? shown.indexOf(chosen) : -1) / columns);
  if (row < 0) return;
  const least = (row + 1) * down + gap - scroller.clientHeight;
  scroller.scrollTop = Math.min(row * down, Math.max(least, scroller.scrollTop));
  place();
}

function refreshAll() {
  for (const { refresh } of cards.values()) refresh();
}

scroller.addEventListener("scroll", place);
new ResizeObserver(layOut).observe(scroller);
shownChanged.on(() => {
  scroller.scrollTop = 0;
  layOut();
});
chosenChanged.on(reveal);
for (const signal of [chosenChanged, ratingsChanged, playerChanged]) signal.on(refreshAll);
