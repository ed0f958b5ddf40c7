export const forgeTasks = {};

export const forgePrompts = {};
