// The page against the desktop program, on the project's own test scripts.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { folderOf, follow, inProject, native, play, visit } from "./harness.js";

/** These leave the program, which on the desktop ends the process. */
const QUITS = /quit|clos(e|ing)/i;
const NEEDS_MORE = /# framed|^(screenshot|cells|record)/m;
const viewport = { width: 1280, height: 960 };

for (const mode of ["fastlife", "winlife", "macrolife"]) {
  test(`${mode}'s scripts give the same state as on the desktop`, async (t) => {
    const page = await visit(t, "", { viewport });
    const [folder, cwd] = [inProject(`tests/scripts/${mode}`), folderOf(t)];
    let compared = 0;
    for (const name of readdirSync(folder)) {
      const text = readFileSync(`${folder}/${name}`, "utf8");
      const pattern = text.match(/^# with: (.*)/)?.[1];
      const hasOptions = /^-| /.test(pattern ?? "");
      if (hasOptions || QUITS.test(name + text) || NEEDS_MORE.test(text)) continue;
      const script = `${text}\nstate\ncells /dev/stdout`;
      const options = ["--mode", mode, "--bare", "--window", "1280x960", ...(pattern ? [pattern] : [])];
      // Each has an empty disc, and none of the last one's work on offer.
      await follow(page, "#bare");
      await play(page, "key shift+f2; key shift+f3");
      await page.evaluate(() => localStorage.clear());
      await follow(page, `#mode=${mode}&bare&seed=0&pattern=${pattern ?? ""}`);
      const printed = await page.evaluate((script) => window.retrolife.script(script), script);
      assert.deepEqual(printed, native(options, script, cwd), name);
      compared++;
    }
    t.diagnostic(`${compared} scripts`);
    assert(compared >= 15, `only ${compared}`);
  });
}
