// Measures the built page: `npm run bench`. It needs Golly's bgolly. docs/performance.md has the
// figures.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { launch, PAGE, PAGE_FILE, play, state } from "./browser.js";

/** @typedef {import("playwright-core").Page} Page */

const RUNS = 3;
const [SIDE, GENERATIONS] = [2048, 1024];
const browser = await launch();

/**
 * Opens the page at 1080p with nothing cached, and gives what `use` makes of it.
 * @template T
 * @param {string} fragment
 * @param {(page: Page) => Promise<T>} use
 * @returns {Promise<T>}
 */
async function withPage(fragment, use) {
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.addInitScript(() => {
    Object.defineProperty(window, "retrolife", {
      configurable: true,
      set(value) {
        performance.mark("first frame");
        Object.defineProperty(window, "retrolife", { value });
      },
    });
  });
  await page.goto(`${PAGE}#${fragment}`);
  await page.waitForFunction(() => window.retrolife);
  return use(page).finally(() => page.close());
}

/**
 * The least of several measurements.
 * @param {() => Promise<number> | number} measure
 * @returns {Promise<number>}
 */
async function best(measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  return Math.min(...times);
}

/**
 * The CPU time, in milliseconds, that the page's thread takes while something is done.
 * @param {Page} page
 * @param {() => Promise<unknown>} act
 * @returns {Promise<number>}
 */
async function cpuTime(page, act) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const read = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
  };
  const before = await read();
  await act();
  return (await read()) - before;
}

/**
 * @param {Page} page
 * @returns {Promise<string>}
 */
async function load(page) {
  const time = 3000;
  return `${((100 * (await cpuTime(page, () => page.waitForTimeout(time)))) / time).toFixed(1)}% of a core`;
}

/**
 * The CPU time, in milliseconds, that the busiest page's process has taken since it began.
 * @returns {Promise<number>}
 */
async function rendererTime() {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return 1000 * Math.max(...processInfo.filter(({ type }) => type === "renderer").map(({ cpuTime }) => cpuTime));
}

/**
 * Counts the browser's frames for three seconds.
 * @returns {Promise<string>}
 */
async function countFrames() {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const first = await nextFrame();
  let [frames, last, longest] = [0, first, 0];
  while (last - first < 3000) {
    const now = await nextFrame();
    [frames, last, longest] = [frames + 1, now, Math.max(longest, now - last)];
  }
  return `${((1000 * frames) / (last - first)).toFixed(1)} frames a second, the longest ${longest.toFixed(0)} ms`;
}

/** @returns {string} Half of its cells are alive. */
function soup() {
  const noise = createHash("shake256", { outputLength: SIDE * SIDE }).update("soup").digest();
  const cells = Array.from(noise, (byte) => (byte & 1 ? "o" : "b")).join("");
  const rows = cells.replace(new RegExp(`.{${SIDE}}`, "g"), "$&$$");
  return `x = ${SIDE}, y = ${SIDE}, rule = B3/S23\n${rows.replace(/.{70}/g, "$&\n")}!\n`;
}

/**
 * @param {string} file
 * @param {number} generations
 * @returns {{ time: number, population: number }}
 */
function quickLife(file, generations) {
  const options = ["-a", "QuickLife", "-m", `${generations}`, "-i", `${generations || 1}`, file];
  const timed = 'TIMEFORMAT="%U %S"; { time bgolly "$@"; } 2>&1';
  const report = execFileSync("bash", ["-c", timed, "bash", ...options], { encoding: "utf8" });
  const [population, user, system] = report.replaceAll(",", "").trim().split(/\s+/).slice(-3).map(Number);
  return { time: 1000 * (user + system), population };
}

const bytes = readFileSync(PAGE_FILE);
console.log(`Size: ${(bytes.length / 1e6).toFixed(2)} MB, ${(gzipSync(bytes).length / 1e6).toFixed(2)} MB gzipped`);

for (const fragment of ["", "mode=macrolife&pattern=glider-gun"]) {
  const firstFrame = () => performance.getEntriesByName("first frame")[0].startTime;
  const time = await best(() => withPage(fragment, (page) => page.evaluate(firstFrame)));
  const cpu = await best(() => withPage(fragment, rendererTime));
  console.log(`First frame of #${fragment}: ${time.toFixed(0)} ms, and ${cpu.toFixed(0)} ms of CPU on all threads`);
}

for (const mode of ["fastlife", "winlife", "macrolife"]) {
  await withPage(`mode=${mode}&pattern=glider-gun`, async (page) => {
    await play(page, "wait 20000");
    await page.waitForTimeout(2000);
    const idle = await load(page);
    await play(page, "move Play; click");
    const running = await load(page);
    console.log(`${mode}: idle ${idle}; a gun ${running}, ${await page.evaluate(countFrames)}`);
  });
}

const folder = mkdtempSync(join(tmpdir(), "retrolife-"));
const file = join(folder, "soup.rle");
writeFileSync(file, soup());
const { population } = quickLife(file, GENERATIONS);
const native = (await best(() => quickLife(file, GENERATIONS).time)) - (await best(() => quickLife(file, 0).time));
/** @type {number[][]} */
const [opening, keeping] = [[], []];
const own = await best(() =>
  withPage("mode=macrolife", async (page) => {
    const open = () => page.setInputFiles("#chooser", file).then(() => page.getByText(/soup \d/).waitFor());
    opening.push(await cpuTime(page, open));
    const time = await cpuTime(page, () => play(page, `step ${GENERATIONS}`));
    if ((await state(page)).population !== population) throw new Error("the populations differ");
    await play(page, "step 1");
    keeping.push(await cpuTime(page, () => play(page, "wait 2000")));
    return time;
  }),
);
console.log(`Soup: ${own.toFixed(0)} ms, ${(native / own).toFixed(1)} times native QuickLife's ${native.toFixed(0)} ms`);
console.log(`Opening it: ${Math.min(...opening).toFixed(0)} ms; keeping it: ${Math.min(...keeping).toFixed(0)} ms`);
rmSync(folder, { recursive: true });
await browser.close();
