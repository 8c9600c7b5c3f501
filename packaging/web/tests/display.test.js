// The canvas, sleeping, and what a screen reader and the Tab key are given.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, play, press, state, until, visit } from "./harness.js";

const canvasSize = (page) => page.locator("canvas").evaluate(({ width, height }) => [width, height]);
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

test("it has a pixel for each of the device's, and follows a turn of the phone", async (t) => {
  const page = await visit(t, "#mode=winlife", PHONE);
  assert.deepEqual(await canvasSize(page), [1170, 2250]);
  await page.setViewportSize({ width: 750, height: 390 });
  await until(page, ({ screens }) => screens[0][3] === 1170);
  assert.deepEqual(await canvasSize(page), [2250, 1170]);
});

test("the canvas shows the program's colours", async (t) => {
  const page = await visit(t, "#mode=fastlife&bare", { viewport: { width: 640, height: 480 } });
  const colours = await page.locator("canvas").evaluate((canvas) => {
    const pixels = new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 640, 480).data.buffer);
    return [...new Set(pixels)];
  });
  assert(colours.includes(0xffffff55), "CGA's cyan");
});

test("it asks for no frames while idle, and time stands still while it is hidden", async (t) => {
  const before = () => {
    const ask = requestAnimationFrame;
    window.asked = 0;
    window.requestAnimationFrame = (callback) => (window.asked++, ask(callback));
  };
  const page = await visit(t, "#mode=winlife&pattern=glider", { before });
  const isQuiet = async () => {
    await page.waitForTimeout(1500);
    const asked = await page.evaluate(() => window.asked);
    await page.waitForTimeout(1000);
    return (await page.evaluate(() => window.asked)) === asked;
  };
  const hide = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  assert(await isQuiet());
  await press(page, "Play");
  await hide(true);
  const { generation } = await state(page);
  assert(await isQuiet());
  await play(page, `expect generation ${generation}`);
  await hide(false);
  await until(page, (now) => now.generation > generation);
});

test("Full screen fills the screen", async (t) => {
  const page = await visit(t, "#mode=winlife");
  await press(page, "Full screen");
  await page.waitForFunction(() => document.fullscreenElement);
});

test("Tab and Return work the frame, and go into a list that opens", async (t) => {
  const page = await visit(t, "#mode=winlife&pattern=glider");
  const tabTo = async (label) => {
    for (let presses = 0; (await focused(page)) !== label; presses++) {
      assert(presses < 80, label);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  await tabTo("Step on");
  await play(page, "expect generation 1");
  await tabTo("Patterns");
  await page.waitForFunction(() => document.activeElement.textContent === "Glider gun");
  await tabTo("Pulsar");
  await play(page, "expect population 48");
});

test("a screen reader is given the controls, captions and explanations, in their language", async (t) => {
  const page = await visit(t, "#mode=winlife&pattern=glider&lang=fr");
  assert.equal(await page.getAttribute("html", "lang"), "fr");
  await page.getByRole("button", { name: "Expliquer" }).click();
  await page.getByRole("button", { name: "Expliquer", pressed: true }).waitFor();
  await play(page, "say 'Mind the <b>gap</b>'; move 200 200");
  const news = await page.locator("[aria-live]").textContent();
  assert.match(news, /voisine/);
  assert.match(news, /Mind the <b>gap<\/b>/);
  assert((await page.getByRole("heading").count()) > 0);
});

test("a bar moves while the page is held up by a large pattern, and at no other time", async (t) => {
  const page = await visit(t, "#mode=macrolife");
  const session = await page.context().newCDPSession(page);
  const pictures = new Set();
  session.on("Page.screencastFrame", ({ data, sessionId }) => {
    pictures.add(data);
    session.send("Page.screencastFrameAck", { sessionId }).catch(() => {});
  });
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);

  const buffer = Buffer.from(`x = 1000, y = 1000\n${"1000o$".repeat(1000)}!`);
  await page.setInputFiles("#chooser", { name: "full.rle", mimeType: "text/plain", buffer });
  await page.waitForFunction(() => document.querySelector("#busy.tock"));
  await page.waitForFunction(() => document.querySelector("#busy").getBoundingClientRect().right <= 0);
  await session.send("Page.startScreencast", { maxWidth: 300 });
  await page.evaluate(() => {
    for (const end = Date.now() + 3000; Date.now() < end; );
  });
  assert.ok(pictures.size > 5, `${pictures.size} pictures`);

  await play(page, "pattern glider");
  await page.waitForFunction(() => document.getAnimations().length === 0);
});
