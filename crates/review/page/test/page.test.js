// The page in headless Chromium, from a file: address. RORSCHACH_BIN names the binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const here = path.dirname(fileURLToPath(import.meta.url));
const binary = path.resolve(here, "../../../..", process.env.RORSCHACH_BIN ?? "target/debug/rorschach");
const folder = fs.mkdtempSync(path.join(tmpdir(), "review #1 100% "));
const AWKWARD = '</script><img src=x onerror="window.hacked=1">';
let browser;

const rorschach = (...args) => execFileSync(binary, args, { cwd: folder, stdio: "pipe" });
const review = (ids) => rorschach("review", "--ids", ids, "--id", AWKWARD, "--seconds", "8", "-o", "out");

before(async () => {
  review("5-8");
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const places = process.env.PATH.split(path.delimiter).flatMap((dir) => names.map((name) => path.join(dir, name)));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? places.find(fs.existsSync) });
});

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

/** A fresh profile, which notes every audio element and fails on any error or network request. */
async function open(t, { file = "out/index.html", ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
  await page.addInitScript(() => {
    window.decks = [];
    window.Audio = new Proxy(Audio, { construct: (Real, args) => window.decks[window.decks.push(new Real(...args)) - 1] });
    window.sounding = () => window.decks.filter((audio) => !audio.paused && audio.volume > 0);
  });
  await page.goto(pathToFileURL(path.join(folder, file)).href);
  await page.waitForSelector(".card");
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

const card = (page, name) => page.locator(".card", { has: page.getByText(name, { exact: true }) });
const stars = (page, name) => card(page, name).locator(".stars").textContent();

function playsAlone(page, file) {
  return page.waitForFunction((file) => {
    const [audio, ...others] = window.sounding();
    return others.length === 0 && audio?.src.endsWith(file) && audio.volume === 1 && audio.currentTime > 0.1;
  }, file);
}

async function save(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  const file = path.join(folder, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

async function importFile(page, file) {
  await page.evaluate(() => document.getElementById("toast").replaceChildren());
  await page.setInputFiles("#import-file", file);
  return page.locator("#toast:not(:empty)").textContent();
}

test("it plays, crossfades to the next piece and pauses", async (t) => {
  const page = await open(t);
  await page.keyboard.press("Space");
  await playsAlone(page, "audio/5.ogg");
  await page.evaluate(() => {
    window.powers = [];
    const note = () => window.sounding().length === 2 && window.powers.push(window.sounding().reduce((sum, audio) => sum + audio.volume ** 2, 0));
    for (const audio of window.decks) audio.addEventListener("volumechange", note);
  });
  await page.keyboard.press("ArrowRight");
  await playsAlone(page, "audio/6.ogg");
  const powers = await page.evaluate(() => window.powers);
  assert.ok(powers.length > 0 && powers.every((power) => Math.abs(power - 1) < 0.05), `${powers}`);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => window.sounding().length === 0);
});

test("ratings given by key outlive a reload and a rerun, and export as deliverable keepers", async (t) => {
  const page = await open(t);
  await page.keyboard.type("2j5t");
  await page.keyboard.type("dusk, 3 am\n");
  await page.reload();
  assert.deepEqual([await stars(page, "5"), await stars(page, "6"), await stars(page, "7")], ["★★", "★★★★★", ""]);

  review("9,8,7,6,5");
  t.after(() => review("5-8"));
  await page.reload();
  assert.deepEqual([await stars(page, "9"), await stars(page, "6")], ["", "★★★★★"]);
  await page.keyboard.type("/dusky");
  await page.keyboard.press("Backspace");
  assert.deepEqual(await page.locator(".card b").allTextContents(), ["6"]);

  const exported = await save(page, "#export");
  const { format, ratings } = JSON.parse(fs.readFileSync(exported, "utf8"));
  assert.deepEqual([format, ratings.map(({ id, stars, tags }) => [id, stars, tags])], [1, [["6", 5, ["dusk", "3 am"]], ["5", 2, []]]]);
  rorschach("bounce", "--ratings", exported, "--seconds", "1", "-o", "keepers");
  assert.deepEqual(fs.readdirSync(path.join(folder, "keepers")).sort(), ["6.toml", "6.wav"]);

  const elsewhere = await open(t);
  assert.match(await importFile(elsewhere, exported), /Imported 2 ratings/);
  assert.equal(await stars(elsewhere, "6"), "★★★★★");
});

test("the filters can be reached and changed by keys alone", async (t) => {
  const page = await open(t);
  await page.keyboard.type("2j5/");
  await page.keyboard.press("Tab");
  await page.keyboard.type("5");
  assert.deepEqual(await page.locator(".card b").allTextContents(), ["6"]);
});

test("an export owns up to ratings of pieces that a later review left out", async (t) => {
  const page = await open(t);
  await page.keyboard.type("4j5");
  review("6-8");
  t.after(() => review("5-8"));
  await page.reload();
  await save(page, "#export");
  assert.match(await page.textContent("#toast"), /Exported 1 rating\. Left out 1 rating/);
});

test("format 1 imports and loads; a newer format, a stray file and an older rating change nothing", async (t) => {
  const page = await open(t);
  const fixture = path.join(here, "ratings-format-1.json");
  assert.match(await importFile(page, fixture), /Imported 2 ratings. Skipped 2 pieces/);
  assert.equal(await stars(page, "7"), "★★★★★");
  await card(page, "7").click();
  await page.keyboard.press("1");
  assert.match(await importFile(page, fixture), /Kept 1 later rating/);
  const upload = (text) => importFile(page, { name: "r.json", mimeType: "application/json", buffer: Buffer.from(text) });
  assert.match(await upload('{"format": 2, "ratings": [{"id": "7", "stars": 3, "changed": 9e15}]}'), /format 2/);
  assert.match(await upload("id,stars"), /not a file of ratings/);
  assert.equal(await stars(page, "7"), "★");

  const { name } = JSON.parse(fs.readFileSync(path.join(folder, "out/records/review.mark"), "utf8"));
  const { rating_key } = JSON.parse(fs.readFileSync(fixture, "utf8")).ratings[0];
  const stored = '{"format":1,"stars":3,"tags":["kept"],"wins":0,"losses":0,"changed":1}';
  await page.evaluate(([key, stored]) => localStorage.setItem(key, stored), [`rorschach/${name}/${rating_key}`, stored]);
  await page.reload();
  assert.equal(await stars(page, "7"), "★★★");
});

test("an awkward id stays text, and its preset can be saved", async (t) => {
  const page = await open(t);
  await card(page, AWKWARD).click();
  assert.equal(await page.textContent("#title"), AWKWARD);
  assert.match(await page.textContent("#command"), /^rorschach bounce presets\/[\w-]+\.toml --seconds 300 -o [\w-]+\.wav$/);
  assert.match(await page.textContent("#where"), /starts at \d:\d\d/);
  assert.equal(JSON.parse(rorschach("inspect", await save(page, "#preset"), "--json")).id, AWKWARD);
  assert.equal(await page.evaluate(() => window.hacked), undefined);
});

test("it sorts, the map plays what is clicked, and the blind test names the winner afterwards", async (t) => {
  const page = await open(t);
  const { organisms } = JSON.parse(fs.readFileSync(path.join(folder, "out/catalogue.json"), "utf8"));
  await page.selectOption("#sort", "fast");
  const fastest = organisms.reduce((a, b) => (b.tempo > a.tempo ? b : a));
  await page.locator("#grid").click({ position: { x: 60, y: 60 } });
  assert.equal(await page.textContent("#title"), fastest.id);

  await page.click("button[value=map]");
  const { width, height } = await page.locator("#map-canvas").boundingBox();
  const other = organisms.find((entry) => entry !== fastest);
  await page.click("#map-canvas", { position: { x: 40 + other.map[0] * (width - 80), y: 40 + other.map[1] * (height - 80) } });
  await playsAlone(page, other.audio);

  await page.click("button[value=duel]");
  assert.doesNotMatch(await page.locator("body").innerText(), /BPM/);
  await page.waitForFunction(() => window.sounding().length === 0);
  await page.keyboard.press("b");
  const heard = await (await page.waitForFunction(() => window.sounding()[0]?.src)).jsonValue();
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.locator("#duel-last b").first().textContent(), organisms.find((entry) => heard.endsWith(entry.audio)).id);
});

test("a phone can play and rate 5,000 entries, of which only those in view are built", async (t) => {
  const multiply = (_, opening, json) => {
    const catalogue = JSON.parse(json);
    const copy = (_, index) => ({ ...catalogue.organisms[index % 4], id: `${index}`, name: `${index}`, rating_key: `${index}` });
    return opening + JSON.stringify({ ...catalogue, organisms: Array.from({ length: 5000 }, copy) });
  };
  const html = fs.readFileSync(path.join(folder, "out/index.html"), "utf8");
  fs.writeFileSync(path.join(folder, "out/many.html"), html.replace(/(id="catalogue">)([^<]*)/, multiply));
  const page = await open(t, { file: "out/many.html", viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true });
  await page.locator("#grid").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await card(page, "4999").tap();
  await playsAlone(page, "audio/8.ogg");
  await page.getByLabel("4 of 5 stars").tap();
  assert.equal(await stars(page, "4999"), "★★★★");
  assert.ok((await page.locator(".card").count()) < 20);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
});
