import type { Readable, Writable } from "node:stream";

type Signal = "SIGINT" | "SIGTERM";

/** What a run of the command line is given by whoever starts it. Node's `process` is one. */
export interface Caller {
  readonly env: Readonly<Partial<Record<string, string>>>;
  readonly stdin: Readable & { readonly isTTY?: boolean };
  readonly stdout: Writable;
  readonly stderr: Writable & { readonly isTTY?: boolean };
  cwd(): string;
  once(signal: Signal, listener: () => void): unknown;
  emit(signal: Signal): unknown;
  exit(code: number): void;
}
