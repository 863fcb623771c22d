// What wasm-bindgen makes of src/wasm.rs.

export function initSync(from: { module: WebAssembly.Module }): unknown;

export class Workbench {
  constructor(entropy: Uint8Array);
  respond(json: string): string;
}
