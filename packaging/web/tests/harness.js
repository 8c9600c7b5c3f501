// What every test needs. To add one, put this in any `*.test.js` here:
//
//   test("…", async (t) => {
//     const page = await visit(t, "#mode=winlife&pattern=glider");
//     await press(page, "Step on");
//     await play(page, "expect generation 1");
//   });

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { inProject, launch, PAGE, PAGE_FILE, play, ready, state } from "../browser.js";

export { inProject, PAGE, play, ready, state };

const browser = await launch();
after(() => browser.close());

export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const TABLET = { viewport: { width: 1180, height: 820 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const PHONE = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

/**
 * Opens a fragment, or a whole address, in a new profile. `before` runs in the page ahead of its
 * own script. The test fails if the page throws, unless it `mayThrow`, or asks the network for anything.
 */
export async function visit(t, link = "", { before, mayThrow, ...device } = {}) {
  const context = await browser.newContext({ ...LAPTOP, locale: "en-GB", ...device });
  const faults = [];
  context.on("weberror", (fault) => mayThrow || faults.push(String(fault.error())));
  context.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (before) await context.addInitScript(before);
  return openTab(context, link);
}

export async function openTab(context, link = "") {
  const page = await context.newPage();
  await page.goto(/^\w+:/.test(link) ? link : PAGE + link);
  await ready(page.frames().at(-1));
  return page;
}

/** Goes to another fragment in the same tab. */
export function follow(page, fragment) {
  return page.evaluate((fragment) => {
    location.hash = fragment;
    return new Promise((done) => addEventListener("hashchange", () => done(), { once: true }));
  }, fragment);
}

export async function reload(page) {
  await page.reload();
  await ready(page);
}

/** Serves the page on this machine at any path but those given, and gives the server's address. */
export async function serve(t, pages = {}) {
  const server = createServer((request, response) => {
    response.writeHead(200, { "content-type": "text/html" }).end(pages[request.url] ?? readFileSync(PAGE_FILE));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** A new folder with these files. */
export function folderOf(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "retrolife-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

/** Plays a script in the desktop program, which `cargo build` has made, and gives what it printed. */
export function native(options, input, cwd) {
  const all = [...options, "--headless", "--script", "-"];
  const printed = execFileSync(inProject("target/debug/retrolife"), all, { input, cwd, encoding: "utf8" });
  return printed.split("\n").filter(Boolean);
}

/** The place in the page of a point in the picture. */
export async function inPage(page, x, y) {
  const density = await page.evaluate(() => devicePixelRatio);
  return [x / density, y / density];
}

/** The place in the page that is these fractions across and down the historic screen. */
export async function onScreen(page, across = 0.5, down = 0.5) {
  const [x, y, width, height] = (await state(page)).screens[0];
  return inPage(page, x + across * width, y + down * height);
}

/** Clicks there, or on a touch screen taps. */
export async function touch(page, [x, y]) {
  const hasTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  await (hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
}

/** Presses one of the frame's controls by its English label, opening More if it is there. */
export async function press(page, label) {
  const find = async () => (await state(page)).controls.findLast((control) => control.label === label);
  if (!(await find()) && label !== "More") await press(page, "More");
  if (!(await find())) await play(page, `move "${label}"`);
  const [x, y, width, height] = (await find()).rect;
  await touch(page, await inPage(page, x + width / 2, y + height / 2));
}

/** Waits until a script's expectations hold, or a function of the state is true. */
export async function until(page, condition) {
  const check = typeof condition === "string" ? () => play(page, condition) : async () => assert(condition(await state(page)), `${condition}`);
  for (const deadline = Date.now() + 30_000; ; await new Promise((wake) => setTimeout(wake, 50))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** The live cells on show, as Life 1.06. */
export const cells = (page) => play(page, "cells -");

/** Presses a control that copies, and gives what it copied. */
export async function copied(page, label) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, label);
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Does something that downloads a file, and gives its name and bytes. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function drop(page, name, contents) {
  await page.evaluate(([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, [name, [...Buffer.from(contents)]]);
}

/** Moves fingers through places: each step has an `[x, y]` for each finger. */
export async function gesture(page, steps) {
  const session = await page.context().newCDPSession(page);
  for (const [index, places] of steps.entries()) {
    const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
    await session.send("Input.dispatchTouchEvent", { type: index ? "touchMove" : "touchStart", touchPoints });
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}
