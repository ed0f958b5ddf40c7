import type * as thread from "./similarity-worker-thread";

/** Holds every module that it needs, so its source text is a whole program. */
export function loadThread(): typeof thread;
