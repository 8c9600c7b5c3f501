// What a link can open, and what it cannot do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, copied, drop, openTab, play, state, until, visit } from "./harness.js";

const tour = (script) => `#tour=${encodeURIComponent(`${script.replaceAll("; ", "\n")}\n`)}`;

test("a link opens its pattern, tour, language and kiosk", async (t) => {
  const context = (await visit(t)).context();
  for (const [link, expectation] of Object.entries({
    "#mode=winlife&pattern=glider": "expect mode winlife; expect population 5",
    "#mode=fastlife&rle=2o$2o!&lang=de": "expect population 4; expect text Leeren",
    [`#mode=macrolife&rle=${encodeURIComponent("x = 3, y = 1, rule = B36/S23\n3o!")}`]: "expect text B36/S23",
    "#tour=eras": "wait 1000; expect text 'This is a tour'",
    "#kiosk&mode=winlife": "key space; key shift+f4; expect text Guide; expect no text 'Copy link'",
  })) {
    const page = await openTab(context, link);
    await play(page, expectation);
    await page.close();
  }
});

for (const mode of ["fastlife", "winlife", "macrolife"]) {
  test(`Copy link in ${mode} gives a link to the same cells`, async (t) => {
    const page = await visit(t, `#mode=${mode}&pattern=r-pentomino`);
    await play(page, "move 'Step on'; click; ".repeat(30));
    const other = await visit(t, await copied(page, "Copy link"));
    assert.equal((await state(other)).mode, mode);
    assert.deepEqual(await cells(other), await cells(page));
  });
}

test("a dropped script plays as a tour, and the address is then a link to it", async (t) => {
  const page = await visit(t);
  await drop(page, "mine.script", '# Mine\r\nmode winlife\r\nsay "Look & learn"\r\nwait 600000\r\n');
  await until(page, "wait 100; expect text 'Look & learn'");
  await play(await visit(t, page.url()), "wait 100; expect text 'Look & learn'");
});

test("a bad link gives Home and a message, in which its text is only text", async (t) => {
  const context = (await visit(t)).context();
  for (const [link, cause] of Object.entries({
    "#mode=<img src=x>": "<img src=x>",
    "#pattern=glidder": "glider",
    "#rle=bo$2b": "cut short",
    "#lang=xx": "en, fr, de",
    [tour("dance")]: "line 1",
    [`#rle=${"o".repeat(1_100_000)}!`]: "limit of 1 MB",
  })) {
    const page = await openTab(context, link);
    await play(page, `expect mode none; expect text 'This link cannot be opened'; expect text '${cause}'`);
    assert.equal(await page.locator("img").count(), 0);
    await page.close();
  }
});

test("a link's tour cannot read, replace or delete stored work, or save anything", async (t) => {
  const own = await visit(t, "#mode=macrolife&pattern=glider");
  const save = "move Save; click; key ctrl+u; type Mine; key enter";
  await play(own, `${save}; mode winlife; move 200 200; click`);
  const context = own.context();
  await own.goto("about:blank");
  const stored = (page) => page.evaluate(() => ({ ...localStorage }));
  const before = await stored(await openTab(context));
  assert.equal(Object.keys(before).length, 2);

  const downloads = [];
  context.on("page", (page) => page.on("download", (download) => downloads.push(download)));
  const attempts = `mode macrolife; move Disc; click; expect no text Mine; move Close; click; pattern acorn; ${save}
    key shift+f2; key shift+f3; key f9; screenshot a.png; cells a.lif; state; say Done; wait 600000`;
  const page = await openTab(context, tour(attempts));
  assert.deepEqual(await play(page, "wait 1000; expect text Done"), []);
  assert.deepEqual([await stored(page), downloads], [before, []]);

  // Nor can it leave its own "Mine" for the user to save over theirs.
  await play(page, "move Step; click; move 110 130; click middle; move File; move Save; click");
  const file = "retrolife/disc/macrolife/Mine";
  assert.equal((await stored(page))[file], before[file]);
  await play(page, "expect text 'could not be saved'");
});

test("a link's tour cannot hold up the page", async (t) => {
  const page = await visit(t, tour(`mode macrolife; pattern spacefiller; type "${"x".repeat(90_000)}"; step 1e15`));
  await page.keyboard.press("Shift+F8");
  await play(page, "expect no text 'This is a tour'");
});
