import { hostname } from "node:os";
import { computer } from "../ports/computer";
import type { Device } from "../ports/host";

export const nodeDevice = (): Device => computer(hostname(), process);
