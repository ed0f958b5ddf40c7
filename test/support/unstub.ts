import { afterAll, vi } from "vitest";

// The fast files share workers, so none may leave a stub to the next.
afterAll(() => {
  vi.unstubAllEnvs().unstubAllGlobals().restoreAllMocks().useRealTimers();
});
