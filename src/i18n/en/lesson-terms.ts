export const lessonTasks = {
  LessonReview: "Assess candidate",
  LessonPlan: "Draft lessons",
  LessonDeposit: "Save lessons",
  indexLessons: "Rebuild lesson index",
};

export const lessonPrompts = {
  lessonReview: "Assess a lesson candidate",
  lessonDraft: "Draft a lesson",
  lessonConflict: "Compare lessons",
};
