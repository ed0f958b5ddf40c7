import * as fs from "node:fs/promises";
import * as os from "node:os";
import { relative } from "node:path";
import { computer } from "../ports/computer";
import type { Device, DeviceMemory } from "../ports/host";
import { computerMemory } from "../storage/device-memory";
import type { Caller } from "./caller";

export const nodeDevice = (): Device => computer(os.hostname(), process);

export const nodeMemory = (root: string, pluginDir: string, env: Caller["env"]): DeviceMemory =>
  computerMemory(
    { fs, os, process: { platform: process.platform, env } },
    root,
    relative(root, pluginDir),
  );
