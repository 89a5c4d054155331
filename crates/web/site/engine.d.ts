// What `scripts/site` makes of `src/lib.rs`.

export default function load(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export class Engine {
  static start(): Engine;
  call(method: string, route: string, body: Uint8Array): Uint8Array<ArrayBuffer>;
}
