// The set as a map on which neighbours sound alike. What the filters hide is dimmed.

import { MODE_COLOURS, entries, label, modeName, summary } from "review/catalogue";
import { byId, make } from "review/dom";
import { ratingOf, ratingsChanged } from "review/ratings";
import { choose, chosen, chosenChanged, shown, shownChanged } from "review/shown";

/** @import { Entry } from "review/catalogue" */

const MARGIN = 40;
/** How far a finger may miss by. */
const REACH = 30;
/** In a set too large for marks of this radius, they are plain dots. */
const SMALLEST_PICTURE = 12;
const canvas = byId("map-canvas", HTMLCanvasElement);
const tip = byId("map-tip");
let [width, height] = [0, 0];

/**
 * @param {Entry} entry
 * @returns {[number, number]}
 */
function spot({ map: [x, y] }) {
  return [MARGIN + x * (width - 2 * MARGIN), MARGIN + y * (height - 2 * MARGIN)];
}

/** @type {Map<Entry, HTMLImageElement>} */
const pictures = new Map();
let frame = 0;

/** @param {Entry} entry */
function pictureOf(entry) {
  const picture = pictures.get(entry) ?? make("img", { src: entry.thumbnail, onload: drawSoon });
  pictures.set(entry, picture);
  return picture;
}

function drawSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

function draw() {
  [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const pen = canvas.getContext("2d");
  if (!pen || width === 0) return;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const radius = Math.max(1.8, Math.min(30, 0.2 * Math.sqrt((width * height) / entries.length)));
  const circle = (/** @type {Entry} */ entry, /** @type {number} */ size) => {
    pen.beginPath();
    pen.arc(...spot(entry), size, 0, 2 * Math.PI);
  };
  pen.strokeStyle = "#f3ecde55";
  for (const other of chosen?.similar.map((index) => entries[index]) ?? []) {
    if (!chosen || !other) continue;
    pen.beginPath();
    pen.moveTo(...spot(chosen));
    pen.lineTo(...spot(other));
    pen.stroke();
  }
  const lit = new Set(shown);
  pen.lineWidth = 1.5;
  pen.imageSmoothingQuality = "high";
  for (const entry of entries) {
    const { stars } = ratingOf(entry);
    pen.globalAlpha = lit.has(entry) ? 1 : 0.12;
    pen.fillStyle = MODE_COLOURS.get(entry.mode) ?? "grey";
    circle(entry, radius);
    pen.fill();
    const picture = radius >= SMALLEST_PICTURE ? pictureOf(entry) : undefined;
    if (picture?.naturalWidth) {
      const [x, y] = spot(entry);
      pen.save();
      circle(entry, radius - 2.5);
      pen.clip();
      pen.drawImage(picture, x - (radius * 4) / 3, y - radius, (radius * 8) / 3, radius * 2);
      pen.restore();
    }
    if (stars < 4 && !entry.shortlisted) continue;
    pen.strokeStyle = stars >= 4 ? "#f2b84b" : "#f3ecde";
    circle(entry, radius + 3.5);
    pen.stroke();
  }
  if (!chosen) return;
  Object.assign(pen, { globalAlpha: 1, lineWidth: 3, strokeStyle: "#e8795a" });
  circle(chosen, radius + 7.5);
  pen.stroke();
}

/** @param {MouseEvent} event */
function pointedAt({ offsetX, offsetY }) {
  let [nearest, least] = [/** @type {Entry | undefined} */ (undefined), REACH];
  for (const entry of shown) {
    const [x, y] = spot(entry);
    const away = Math.hypot(x - offsetX, y - offsetY);
    if (away < least) [nearest, least] = [entry, away];
  }
  return nearest;
}

canvas.addEventListener("click", (event) => {
  const entry = pointedAt(event);
  if (entry) choose(entry);
});
canvas.addEventListener("pointerleave", () => (tip.hidden = true));
canvas.addEventListener("pointermove", (event) => {
  const entry = pointedAt(event);
  tip.hidden = !entry;
  canvas.style.cursor = entry ? "pointer" : "";
  if (!entry) return;
  const picture = make("img", { src: entry.thumbnail, alt: "" });
  tip.replaceChildren(picture, make("b", {}, label(entry)), make("span", {}, summary(entry)));
  const [x, y] = spot(entry);
  const left = x > width / 2 ? x - tip.offsetWidth - 16 : x + 16;
  tip.style.translate = `${left}px ${Math.min(y, height - tip.offsetHeight)}px`;
});

/**
 * @param {string} text
 * @param {Partial<CSSStyleDeclaration>} style
 */
function explain(text, style) {
  const dot = make("i", { className: "dot" });
  Object.assign(dot.style, style);
  byId("map-legend").append(make("span", {}, dot, text));
}

for (const [mode, background] of MODE_COLOURS) explain(modeName(mode), { background });
explain("4 stars and up", { outline: "1.5px solid #f2b84b" });
if (entries.some((entry) => entry.shortlisted)) explain("shortlist", { outline: "1.5px solid" });
new ResizeObserver(draw).observe(canvas);
for (const signal of [shownChanged, chosenChanged, ratingsChanged]) signal.on(drawSoon);
