// Driving the built page in Chromium, for the tests and the benchmark.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/**
 * What a script's `state` prints, as far as is needed here.
 * @typedef {{ generation: number, population: number, running: boolean, screens: number[][],
 *   controls: { label: string, rect: number[] }[] }} State
 */

/**
 * @param {string} path
 * @returns {string}
 */
export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const PAGE_FILE = inProject("target/web/index.html");
export const PAGE = pathToFileURL(PAGE_FILE).href;

/**
 * Starts the browser that CHROMIUM names, or else the one on the PATH.
 * @returns {Promise<import("playwright-core").Browser>}
 */
export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  const executablePath = process.env.CHROMIUM ?? onPath;
  if (!executablePath) throw new Error("Chromium is not on the PATH; set CHROMIUM to where it is");
  const quiet = ["gpu", "quic", "background-networking", "component-update", "sync"];
  return chromium.launch({
    executablePath,
    args: ["--no-first-run", ...quiet.map((part) => `--disable-${part}`)],
  });
}

/**
 * Waits for the first frame.
 * @param {Page | import("playwright-core").Frame} page
 * @returns {Promise<void>}
 */
export async function ready(page) {
  await page.waitForFunction(() => "retrolife" in window, null, { polling: 20 });
}

/**
 * Plays a script, whose lines may be parted by `; `, and gives what it printed.
 * @param {Page | import("playwright-core").Frame} page
 * @param {string} text
 * @returns {Promise<string[]>}
 */
export function play(page, text) {
  return page.evaluate((text) => window.retrolife.script(text), text.replaceAll("; ", "\n"));
}

/**
 * @param {Page | import("playwright-core").Frame} page
 * @returns {Promise<State>}
 */
export async function state(page) {
  return JSON.parse((await play(page, "state")).join());
}
