// The mouse, touch and keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, gesture, LAPTOP, onScreen, PHONE, play, press, serve, state, TABLET, touch, until, visit } from "./harness.js";

/** Each screen's size, the middle of an empty cell, and the side of a cell. */
const GRIDS = {
  fastlife: { size: [320, 200], at: [244, 84], side: 8 },
  winlife: { size: [640, 480], at: [307.5, 241.5], side: 8 },
  macrolife: { size: [640, 480], at: [303, 302], side: 4 },
};
const GLIDER = [[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]];

for (const [mode, { size, at, side }] of Object.entries(GRIDS)) {
  for (const [by, device] of Object.entries({ mouse: LAPTOP, touch: TABLET })) {
    test(`a glider is drawn and run in ${mode} by ${by}`, async (t) => {
      const page = await visit(t, `#mode=${mode}`, device);
      for (const [x, y] of GLIDER) {
        await touch(page, await onScreen(page, (at[0] + x * side) / size[0], (at[1] + y * side) / size[1]));
      }
      const [left, top] = (await state(page)).bounds;
      await play(page, GLIDER.map(([x, y]) => `expect cell ${left + x} ${top + y} alive`).join("\n"));
      await press(page, "Play");
      await until(page, ({ generation }) => generation >= 4);
      await press(page, "Pause");
      const { generation, population, bounds, running } = await state(page);
      assert.deepEqual([population, running], [5, false]);
      assert(Math.abs(bounds[0] - left - generation / 4) < 1, `${bounds} at ${generation}`);
    });
  }
}

test("all three buttons reach MacroLife, and open none of the browser's menus", async (t) => {
  const page = await visit(t, "#mode=macrolife");
  await page.evaluate(() => addEventListener("contextmenu", (event) => (window.menu = !event.defaultPrevented)));
  const [x, y] = await onScreen(page, 0.5, 0.6);
  await page.mouse.click(x, y);
  await play(page, "expect population 1");
  await page.mouse.click(x, y, { button: "right" });
  await play(page, "expect population 0");
  await page.mouse.click(x, y, { button: "middle" });
  await play(page, "expect text File");
  assert.equal(await page.evaluate(() => window.menu), false);
});

test("the wheel and a pinch zoom MacroLife and not the page, and a pinch draws nothing", async (t) => {
  const page = await visit(t, "#mode=macrolife&pattern=glider", PHONE);
  const [x, y] = await onScreen(page, 0.5, 0.6);
  const scale = async () => (await state(page)).text.join().match(/(\d+):1/)[1];
  const first = await scale();
  await gesture(page, [20, 25, 32, 40, 48].map((half) => [[x - half, y], [x + half, y]]));
  const pinched = await scale();
  assert(+pinched > +first, pinched);
  await play(page, "expect population 5");
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 300);
  await until(page, ({ text }) => !text.join().includes(`${pinched}:1`));
});

test("a finger draws a line", async (t) => {
  const page = await visit(t, "#mode=macrolife", TABLET);
  const [x, y] = await onScreen(page, 0.4, 0.5);
  await gesture(page, [0, 20, 40, 60, 80].map((by) => [[x, y + by]]));
  assert((await state(page)).population > 8);
});

test("Ctrl keys are the program's, and Alt+T stands in for Ctrl+T", async (t) => {
  const page = await visit(t, "#mode=winlife&pattern=glider");
  await page.keyboard.press("Control+e");
  await play(page, "expect generation 1");
  await page.keyboard.press("Alt+t");
  await play(page, "expect text Timer");
  await page.keyboard.press("Escape");
  await page.keyboard.press("F2");
  await play(page, "expect mode fastlife");
});

test("commands work on a Russian layout, and digits on a French one", async (t) => {
  const page = await visit(t, "#mode=winlife&pattern=glider");
  const session = await page.context().newCDPSession(page);
  const strike = (key, code, windowsVirtualKeyCode, modifiers = 0) =>
    session.send("Input.dispatchKeyEvent", { type: "keyDown", key, code, windowsVirtualKeyCode, modifiers });
  const [CTRL, SHIFT] = [2, 8];
  await strike("у", "KeyE", 69, CTRL);
  await play(page, "expect generation 1; key ctrl+t");
  for (const digit of "321") await strike(digit, `Digit${digit}`, digit.charCodeAt(0), SHIFT);
  await play(page, "expect text 321; key escape; mode fastlife");
  await strike("ы", "KeyS", 83);
  await play(page, "expect generation 1");
});

test("embedded, it takes no keys or scrolling until it is touched", async (t) => {
  const outer = `<meta name="viewport" content="width=device-width"><body style="margin:0;height:4000px">
    <iframe src="${await serve(t)}/#mode=macrolife&pattern=glider" style="border:0;width:900px;height:600px"></iframe>`;
  const page = await visit(t, `${await serve(t, { "/": outer })}/`, { hasTouch: true });
  const life = page.frames()[1];
  const [[x, y], drawn] = [await onScreen(life, 0.3, 0.7), await cells(life)];
  for (const scroll of [
    () => page.keyboard.press("ArrowDown"),
    () => page.mouse.move(x, y).then(() => page.mouse.wheel(0, 100)),
    () => gesture(page, [0, 30, 60, 90].map((by) => [[x, y - by]])),
  ]) {
    await scroll();
    await page.waitForFunction(() => scrollY > 0);
    await page.waitForTimeout(1000);
    await page.evaluate(() => scrollTo(0, 0));
  }
  assert.deepEqual(await cells(life), drawn);
  await page.touchscreen.tap(x, y);
  await play(life, "expect population 6");
  await page.mouse.wheel(0, 100);
  await until(life, "expect no text 4:1");
  assert.equal(await page.evaluate(() => scrollY), 0);
});
