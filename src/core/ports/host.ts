import type { Clock } from "./clock";
import type { DataFiles } from "./data-files";
import type { HtmlTools } from "./html";
import type { Http } from "./http";
import type { PdfJs } from "./pdf-js";
import type { Vault } from "./vault";

export interface Device {
  /** The host name on a computer, so that the plugin and the command line agree. Random on a phone. */
  readonly name: string;
  /** Null where the host has none. */
  readonly processId: number | null;
  /** True only when the host is sure that this process of this device has ended. */
  hasEnded(processId: number): boolean;
}

/**
 * What one device keeps about one vault, out of the reach of git and sync: counts, caps and hashes,
 * never a note's text or a folder's name. Names are plain file names. Either call may throw anything.
 */
export interface DeviceMemory {
  /** Null means absent. */
  read(name: string): Promise<string | null>;
  /** A reader gets the old text or the new. */
  write(name: string, text: string): Promise<void>;
  /** Lets `readElsewhere` find this memory by any of the vault's ids, once the vault has moved. */
  markPlace?(ids: readonly string[]): Promise<void>;
  /** What is kept for the other places that were marked with one of these ids. */
  readElsewhere?(ids: readonly string[], name: string): Promise<string[]>;
}

/** Everything the core asks of the program it runs in. */
export interface Host {
  readonly vault: Vault;
  readonly data: DataFiles;
  /** Obsidian's settings folder, `<configDir>/`. */
  readonly config: Pick<DataFiles, "read">;
  readonly http: Http;
  readonly clock: Clock;
  readonly device: Device;
  readonly memory: DeviceMemory;
  /** Loads pdf.js, the first time that a PDF is met. */
  readonly pdfJs: () => Promise<PdfJs>;
  readonly html: () => Promise<HtmlTools>;
}

/** The device's name as it may appear in a file name. */
export const safeDeviceName = ({ name }: Device): string => name.replace(/[^a-z0-9-]/gi, "-");

/** The devices that have a file among these. A sync tool's "conflicted copy" is none. */
export const deviceNamesIn = (fileNames: readonly string[]): string[] => [
  ...new Set(fileNames.flatMap((name) => /^([a-z0-9-]+)\.json(?:\.tmp)?$/i.exec(name)?.[1] ?? [])),
];
