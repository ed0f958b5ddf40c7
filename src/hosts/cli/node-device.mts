import * as fs from "node:fs/promises";
import * as os from "node:os";
import { relative } from "node:path";
import { computer } from "../../core/ports/computer";
import type { Device, DeviceMemory } from "../../core/ports/host";
import { computerMemory } from "../../core/storage/device-memory";
import type { Caller } from "./caller.mts";

export const nodeDevice = (): Device => computer(os.hostname(), process);

export const nodeMemory = (root: string, pluginDir: string, env: Caller["env"]): DeviceMemory =>
  computerMemory(
    { fs, os, process: { platform: process.platform, env } },
    root,
    relative(root, pluginDir),
  );
