// A lesson from one link, and a visitor's way from the exhibit to their own phone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import jsQR from "jsqr";
import { cells, downloaded, drop, inProject, PHONE, play, press, state, until, visit } from "./harness.js";

test("the lesson plays from one link, and waits for Next", async (t) => {
  const page = await visit(t, "#tour=lesson");
  const caption = () => page.locator("[aria-live] p").first().textContent();
  await play(page, "wait 300000");
  const first = await caption();
  await play(page, "wait 300000");
  assert.equal(await caption(), first);
  await press(page, "Next");
  await play(page, "wait 300000");
  assert.notEqual(await caption(), first);
});

test("the address in Take it home's code opens the same cells on a phone", async (t) => {
  const page = await visit(t, "#mode=winlife&lang=fr");
  await drop(page, "museum.zip", readFileSync(inProject("packaging/web/tests/museum.zip")));
  await page.waitForFunction(() => document.title === "Our Museum");
  await play(page, "move cell 50 50; click; move cell 51 50; click; move cell 53 52; click");
  const drawn = await cells(page);
  await press(page, "Take it home");
  await state(page);
  const { width, height, data } = await page.locator("canvas").evaluate((canvas) => {
    const { width, height } = canvas;
    return { width, height, data: canvas.getContext("2d").getImageData(0, 0, width, height).data };
  });
  const address = new URL(jsQR(data, width, height).data);
  assert.equal(address.origin + address.pathname, "https://example.org/life");
  const phone = await visit(t, address.hash, PHONE);
  assert.deepEqual([await cells(phone), (await state(phone)).language], [drawn, "fr"]);
});

test("a recorded tour is a download, which plays when it is dropped back", async (t) => {
  const page = await visit(t, "#mode=winlife&pattern=glider");
  await press(page, "Record a tour");
  await press(page, "Step on");
  const { name, bytes } = await downloaded(page, () => play(page, "move 'Stop recording'; click"));
  const other = await visit(t);
  await drop(other, name, bytes);
  await until(other, "wait 1000; expect mode winlife; expect generation 1");
});
