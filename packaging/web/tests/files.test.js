// Files in and out, the clipboard, and a curator's data folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { copied, downloaded, drop, folderOf, inProject, play, press, reload, state, until, visit } from "./harness.js";

const BLINKER = "x = 3, y = 1\n3o!";
const FOLDER = {
  "exhibit.toml": 'title = "Our Museum"',
  "tours/ours.script": '# Our tour\nmode winlife\nsay "Hello, visitor"\nwait 600000',
  "fastlife/OURS.RLE": BLINKER,
  "recovery/1-1.rle": "private",
};

test("the page is under 2.5 MB gzipped", () => {
  assert(gzipSync(readFileSync(inProject("target/web/index.html"))).length < 2.5e6);
});

test("Save, PNG and GIF are downloads", async (t) => {
  const page = await visit(t, "#mode=winlife&pattern=glider");
  const saved = await downloaded(page, () => press(page, "Save"));
  assert.equal(saved.name, "winlife-001.rle");
  assert.match(saved.bytes.toString(), /bo\$2bo\$3o!/);
  const picture = await downloaded(page, () => press(page, "PNG"));
  assert.deepEqual([picture.name, picture.bytes.readUInt32BE(16)], ["winlife-001.png", 1280]);
  await press(page, "GIF");
  await play(page, "key ctrl+r; wait 2000");
  const { bytes } = await downloaded(page, () => press(page, "GIF"));
  assert.equal(bytes.toString("latin1", 0, 6), "GIF89a");
  assert(bytes.toString("latin1").split("\x21\xf9\x04").length > 4, "it has frames");
});

test("a file opens by Open or a drop, and a bad one is refused by name", async (t) => {
  const page = await visit(t, "#mode=macrolife");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open")]);
  await chooser.setFiles({ name: "blinker.rle", mimeType: "text/plain", buffer: Buffer.from(BLINKER) });
  await until(page, "expect population 3");
  await drop(page, "block.cells", "OO\nOO\n");
  await until(page, "expect population 4");
  await drop(page, "letter.txt", "Dear Sir");
  await until(page, "expect text letter.txt; expect population 4");
});

test("the clipboard works by the frame's controls and by Ctrl+V", async (t) => {
  const page = await visit(t, "#mode=winlife&pattern=glider");
  assert.match(await copied(page, "Copy RLE"), /bo\$2bo\$3o!/);
  await press(page, "Clear all");
  await page.keyboard.press("Control+v");
  await until(page, "expect population 5");
  await page.evaluate((text) => navigator.clipboard.writeText(text), BLINKER);
  await press(page, "Paste RLE");
  await until(page, "expect population 3");
});

test("a data folder is built into the page, less what is private", async (t) => {
  const [data, out] = [folderOf(t, FOLDER), `${folderOf(t)}/museum.html`];
  const report = execFileSync(inProject("packaging/build-web"), ["--data", data, "--out", out], { stdio: "pipe" });
  assert.doesNotMatch(report.toString(), /recovery/);
  const page = await visit(t, pathToFileURL(out).href);
  await play(page, "expect text 'Our Museum'; mode fastlife; key r; expect text [OURS]; key escape");
  await play(page, "move Tours; click; move 'Our tour'; click; wait 100; expect text 'Hello, visitor'");
});

test("a dropped zip of a data folder is used until the tab is closed, and costs no work", async (t) => {
  const page = await visit(t, "#mode=winlife");
  await play(page, "move 200 200; click");
  await drop(page, "museum.zip", readFileSync(inProject("packaging/web/tests/museum.zip")));
  await page.waitForFunction(() => document.title === "Our Museum");
  await reload(page);
  await play(page, "expect population 1; move Home; click; expect text 'Our Museum'");
});

test("running out of memory gives MacroLife's own error box", async (t) => {
  const page = await visit(t, "#mode=macrolife&pattern=glider");
  await play(page, `move Scale; ${"click shift+left; ".repeat(10)}move 'Block fill'; click`);
  await play(page, "move cell -30000 -15000; press; move cell 30000 15000; release");
  await play(page, "expect text 'Error from MacroLife'; expect text 'not enough memory'; expect population 5");
});

test("a step that takes many frames comes to its end", { timeout: 120_000 }, async (t) => {
  const page = await visit(t, "#mode=macrolife&seed=0");
  await play(page, `move Scale; ${"click shift+left; ".repeat(6)}move Random; click; key enter`);
  await play(page, "move cell -1000 -1000; press; move cell 1000 1000; release; step 2000; expect generation 2000");
  assert((await state(page)).population > 50_000);
});

test("a script that fails says where", async (t) => {
  const page = await visit(t);
  await assert.rejects(play(page, "mode winlife; expect population 1"), /line 2: expected population 1/);
  await assert.rejects(play(page, "dance"), /unknown command "dance"/);
});
