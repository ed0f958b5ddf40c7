export const lessonTasks = {};

export const lessonPrompts = {};
