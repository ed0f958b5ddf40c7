import fc from "fast-check";

// Property tests repeat exactly. Set RAZOR_SEED to explore other cases.
fc.configureGlobal({ seed: Number(process.env.RAZOR_SEED ?? 1) });
