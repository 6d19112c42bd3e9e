// The script that `qipan site` generates from `src/wasm.rs`.

export function initSync(from: { module: WebAssembly.Module }): void;

export class Host {
  constructor(seed: number);
  ask(message: string): string;
  hear(news: string): string;
  job(): string | undefined;
  pace(): number;
  think(job: string, progress: (news: string) => void): string;
}
