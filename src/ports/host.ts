import type { Clock } from "./clock";
import type { DataFiles } from "./data-files";
import type { Http } from "./http";
import type { Vault } from "./vault";

export interface Device {
  /** The host name on a computer, so that the plugin and the command line agree. Random on a phone. */
  readonly name: string;
  /** Null where the host has none. */
  readonly processId: number | null;
  /** True only when the host is sure that this process of this device has ended. */
  hasEnded(processId: number): boolean;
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
}

/** The device's name as it may appear in a file name. */
export const safeDeviceName = ({ name }: Device): string => name.replace(/[^a-z0-9-]/gi, "-");
