export const LESSON_PROMPTS = {};
