// The chosen piece: its player, its rating and everything known about it.

import { entries, label, summary } from "review/catalogue";
import { byId, clock, download, make, toast } from "review/dom";
import { isPlaying, playFrom, playerChanged, position, toggle } from "review/player";
import { knownTags, rate, ratingOf, ratingsChanged } from "review/ratings";
import { choose, chosen, chosenChanged, step } from "review/shown";
import { presetOf } from "review/transfer";

/** @import { Entry } from "review/catalogue" */

const panel = byId("detail");
const tagField = byId("tag", HTMLInputElement);
const starButtons = [1, 2, 3, 4, 5].map((stars) => {
  const button = make("button", { ariaLabel: `${stars} of 5 stars` }, "★");
  button.addEventListener("click", () => chosen && rate(chosen, { stars: ratingOf(chosen).stars === stars ? 0 : stars }));
  return button;
});

/** @param {Entry} entry */
function numbers(entry) {
  const { wins, losses } = ratingOf(entry);
  const level = (/** @type {number | null} */ value, /** @type {string} */ unit) =>
    value === null ? "silent" : `${value.toFixed(1).replace("-", "−")} ${unit}`;
  const rows = {
    Drone: entry.timbres[0],
    Pad: entry.timbres[1],
    Melody: entry.timbres[2],
    Brightness: `${entry.brightness} Hz`,
    Density: `${entry.density} notes/min`,
    "Blind A/B": wins + losses > 0 ? `won ${wins} of ${wins + losses}` : "untried",
    Loudness: level(entry.lufs, "LUFS"),
    "True peak": level(entry.true_peak_db, "dBTP"),
    ...(entry.source && { Source: entry.source }),
  };
  return Object.entries(rows).map(([name, value]) =>
    make("div", { title: value }, make("dt", {}, name), make("dd", {}, value)),
  );
}

/** @param {Entry} entry */
function similar(entry) {
  return entry.similar.slice(0, 4).flatMap((index) => {
    const other = entries[index];
    if (!other) return [];
    const twin = index === entry.twin ? [make("em", {}, "near twin")] : [];
    const picture = make("img", { src: other.thumbnail, alt: "" });
    return make("button", { onclick: () => choose(other) }, picture, make("span", {}, label(other)), ...twin);
  });
}

function showEntry() {
  panel.hidden = !chosen;
  if (!chosen) return;
  byId("picture", HTMLImageElement).src = chosen.thumbnail;
  byId("spectrogram", HTMLImageElement).src = chosen.spectrogram;
  byId("preset", HTMLAnchorElement).href = chosen.preset;
  byId("title").textContent = label(chosen);
  byId("subtitle").textContent = summary(chosen);
  byId("where").textContent = `Preview starts at ${clock(chosen.from)}`;
  // A word apiece, since a line would otherwise break after the hyphen of a flag.
  const words = chosen.command.split(" ").flatMap((word) => [" ", make("span", {}, word)]);
  byId("command").replaceChildren(...words.slice(1));
  byId("notice").textContent = chosen.notice && `No picture: ${chosen.notice}`;
  byId("notice").hidden = !chosen.notice;
  byId("similar").replaceChildren(...similar(chosen));
  byId("genome-heading").hidden = !chosen.genome;
  const bar = (/** @type {[string, number]} */ [name, value]) =>
    make("label", {}, name, make("progress", { value }));
  byId("genome").replaceChildren(...Object.entries(chosen.genome ?? {}).map(bar));
  showRating();
  showPosition();
}

function showRating() {
  const entry = chosen;
  if (!entry) return;
  const { stars, tags } = ratingOf(entry);
  starButtons.forEach((button, index) => (button.ariaPressed = String(index < stars)));
  const chip = (/** @type {string} */ tag) => {
    const onclick = () => rate(entry, { tags: tags.filter((other) => other !== tag) });
    return make("button", { onclick, title: "Remove this tag" }, tag);
  };
  byId("tag-list").replaceChildren(...tags.map(chip));
  byId("known-tags").replaceChildren(...knownTags().map((value) => make("option", { value })));
  byId("numbers").replaceChildren(...numbers(entry));
}

let frame = 0;

function showPosition() {
  if (!chosen) return;
  const playing = isPlaying(chosen);
  panel.classList.toggle("playing", playing);
  byId("play").ariaLabel = playing ? "Pause" : "Play";
  byId("playhead").style.translate = `${(100 * position(chosen)) / chosen.seconds}%`;
  const time = `${clock(position(chosen))} / ${clock(chosen.seconds)}`;
  if (byId("clock").textContent !== time) byId("clock").textContent = time;
  cancelAnimationFrame(frame);
  if (playing) frame = requestAnimationFrame(showPosition);
}

/** @param {boolean} open */
function openSheet(open) {
  panel.classList.toggle("open", open);
  byId("more").ariaExpanded = String(open);
  byId("more").textContent = open ? "Close" : "Details";
}

export function askForTag() {
  openSheet(true);
  tagField.focus();
}

tagField.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !chosen) return;
  const typed = tagField.value.split(",").map((tag) => tag.trim()).filter(Boolean);
  if (typed.length > 0) rate(chosen, { tags: [...new Set([...ratingOf(chosen).tags, ...typed])] });
  tagField.value = "";
  tagField.blur();
});

byId("stars").append(...starButtons);
byId("play").addEventListener("click", () => chosen && toggle(chosen));
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("more").addEventListener("click", () => openSheet(!panel.classList.contains("open")));
byId("timeline").addEventListener("click", ({ clientX }) => {
  const { left, width } = byId("timeline").getBoundingClientRect();
  if (chosen) playFrom(chosen, ((clientX - left) / width) * chosen.seconds);
});
byId("copy").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(chosen?.command ?? "");
    toast("Copied.");
  } catch {
    getSelection()?.selectAllChildren(byId("command"));
    toast("This browser keeps its clipboard closed. The command is selected for you to copy.");
  }
});
// At a file: address, a link would open the preset rather than save it.
byId("preset").addEventListener("click", async (event) => {
  event.preventDefault();
  if (!chosen) return;
  const [path, text] = [chosen.preset, await presetOf(chosen)];
  if (text) download(path.replace("presets/", ""), text);
  else toast(`The preset is ${path}, beside this page.`);
});

chosenChanged.on(showEntry);
ratingsChanged.on(showRating);
playerChanged.on(showPosition);
showEntry();
