import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

const root = process.env.RAZOR_TEST_DATA ?? resolve(import.meta.dirname, "../../../shared/data");

/** Public data sets are not part of the repository. Suites that read them skip when they are absent. */
export const hasPublicData = existsSync(root);

export const publicData = (...parts) => join(root, ...parts);
