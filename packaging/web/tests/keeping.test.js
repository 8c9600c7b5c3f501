// The discs and unsaved work, across reloads, tabs, refused storage and a panic.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cells, openTab, PAGE, play, press, ready, reload, serve, until, visit } from "./harness.js";

const draw = (count) => Array.from({ length: count }, (_, x) => `move ${200 + 16 * x} 200; click`).join("; ");
const SAVE = "move Save; click; key ctrl+u; type Mine; key enter";
const OPEN = "move Disc; click; move Mine; double-click";

for (const place of ["a disk", "a server"]) {
  test(`from ${place}, a saved file and unsaved work last across a reload`, async (t) => {
    const address = place === "a disk" ? PAGE : await serve(t);
    const page = await visit(t, `${address}#mode=macrolife`);
    await play(page, `${draw(3)}; ${SAVE}; mode winlife; move 200 300; click`);
    const drawn = await cells(page);
    await reload(page);
    assert.deepEqual(await cells(page), drawn);
    await play(page, "expect mode winlife; expect no text 'Recover it'");
    await play(await openTab(page.context(), `${address}#mode=macrolife`), `${OPEN}; expect population 3`);
  });
}

test("two tabs keep their own work, and a closed one's is offered", async (t) => {
  const first = await visit(t, "#mode=winlife");
  await play(first, `${draw(2)}; wait 2000`);
  const second = await openTab(first.context(), "#mode=winlife");
  await play(second, `expect no text 'Recover it'; ${draw(3)}`);
  await reload(first);
  await reload(second);
  await play(first, "expect population 2; expect no text 'Recover it'");
  await play(second, "expect population 3");
  await first.goto("about:blank");
  const third = await openTab(second.context());
  await press(third, "Recover it");
  await play(third, "expect population 2; expect no text 'Recover it'");
});

test("where tabs cannot tell that another is open, discarding its work does not lose it", async (t) => {
  const before = () => delete Navigator.prototype.locks;
  const first = await visit(t, `${await serve(t)}#mode=winlife`, { before });
  await play(first, `${draw(2)}; wait 2000`);
  const second = await openTab(first.context(), first.url());
  await play(second, "move 'Discard it'; click; move 'Delete for good'; click");
  await second.waitForFunction(() => localStorage.length === 1);
});

test("another link in the same tab leaves the work on offer, and Back returns to it", async (t) => {
  const page = await visit(t, "#mode=winlife");
  await play(page, draw(2));
  await page.goto(`${PAGE}#mode=fastlife&pattern=acorn`);
  await until(page, "expect population 7; expect text 'Recover it'");
  await page.goBack();
  await until(page, "expect mode winlife; expect population 2");
});

test("where storage is refused it runs, and says that work is not being kept", async (t) => {
  const before = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  const page = await visit(t, "#mode=macrolife", { before });
  await play(page, `${draw(3)}; ${SAVE}; expect text 'Mine 4:1'; wait 20000; expect text 'not being kept'`);
});

/** Leaves room for only so many characters. */
function fillStorage(page, room) {
  return page.evaluate((room) => {
    localStorage.setItem("room", "x".repeat(room));
    for (let [size, name] = [1 << 22, 0]; size > 0; name++) {
      try {
        localStorage.setItem(`${name}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
    localStorage.removeItem("room");
  }, room);
}

test("where storage is full it says so, until there is room", async (t) => {
  const page = await visit(t, "#mode=macrolife");
  await fillStorage(page, 0);
  await play(page, `${draw(3)}; wait 2000; expect text 'not being kept'; ${SAVE}; expect text 'Disc full'`);
  await page.evaluate(() => localStorage.clear());
  await play(page, "wait 4000; expect no text 'not being kept'");
});

test("a reload needs no room for a second copy of the work", async (t) => {
  const page = await visit(t, "#mode=macrolife");
  await play(page, `${draw(3)}; wait 2000`);
  await fillStorage(page, 20);
  await reload(page);
  await play(page, "expect population 3; wait 4000; expect no text 'not being kept'");
  await reload(page);
  await play(page, "expect population 3");
});

test("after a panic it restarts with the work recovered", async (t) => {
  const page = await visit(t, "#mode=winlife", { mayThrow: true });
  await play(page, `${draw(3)}; wait 2000`);
  const restarted = page.waitForEvent("load");
  // No duration can be made of this.
  await page.evaluate(() => {
    performance.now = () => NaN;
    dispatchEvent(new Event("resize"));
  });
  await restarted;
  await ready(page);
  await play(page, "expect population 3; expect text 'has started again'");
});
