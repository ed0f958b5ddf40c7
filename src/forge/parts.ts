export const FORGE_PROMPTS = {};
