// Loads the program, and loads it again after a panic. Everything else is in src/host/web.

/** Faults closer together than this are taken to have one cause. */
const FAULT_SPAN = 20_000;
/** @type {number[]} */
const faults = history.state?.faults ?? [];
const recentFaults = () => faults.filter((time) => Date.now() - time < FAULT_SPAN);
const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));

/**
 * The bytes that an element holds in base 64.
 * @param {string} id
 * @returns {Uint8Array<ArrayBuffer>}
 */
function takeBytes(id) {
  const element = document.getElementById(id);
  const text = atob(element?.textContent ?? "");
  element?.remove();
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * Holds a lock while this tab is open, and gives the names of those that are held. A browser may
 * have no locks, and then every other tab counts as closed.
 * @param {string} tab
 * @returns {Promise<string[]>}
 */
async function openTabs(tab) {
  try {
    navigator.locks.request(tab, () => new Promise(() => {})).catch(() => {});
    return (await navigator.locks.query()).held?.flatMap((lock) => lock.name ?? []) ?? [];
  } catch {
    return [];
  }
}

/**
 * Starts again if this is a panic, unless that has been tried twice.
 * @param {unknown} error
 * @returns {boolean} Whether it does.
 */
function restartAfter(error) {
  if (!(error instanceof WebAssembly.RuntimeError)) return false;
  if (recentFaults().length >= 2) return giveUp("It has a fault that restarting does not mend.");
  history.replaceState({ ...history.state, faults: [...recentFaults(), Date.now()] }, "");
  location.reload();
  return true;
}

/**
 * @param {string} reason
 * @returns {false}
 */
function giveUp(reason) {
  document.getElementById("page")?.remove();
  notice.textContent = `retrolife cannot run here. ${reason}`;
  notice.hidden = false;
  return false;
}

addEventListener("error", (event) => restartAfter(event.error));
addEventListener("unhandledrejection", (event) => restartAfter(event.reason));
try {
  const tab = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1)).join()}x`;
  const unpacked = new Blob([takeBytes("program")]).stream().pipeThrough(new DecompressionStream("gzip"));
  await wasm_bindgen({ module_or_path: await new Response(unpacked).arrayBuffer() });
  wasm_bindgen.start(takeBytes("folder"), tab, await openTabs(tab), recentFaults().length);
  notice.hidden = true;
  window.retrolife = { script: wasm_bindgen.script };
} catch (error) {
  if (!restartAfter(error)) giveUp(`It needs a browser from 2023 or later. ${String(error)}`);
}
