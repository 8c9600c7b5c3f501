/** What src/host/web/mod.rs exports, once this has been called with the module. */
declare const wasm_bindgen: {
  (source: { module_or_path: ArrayBuffer }): Promise<unknown>;
  start(folder: Uint8Array, tab: string, openTabs: string[], faults: number): void;
  script(text: string): Promise<string[]>;
};

interface Window {
  retrolife: { script(text: string): Promise<string[]> };
}
