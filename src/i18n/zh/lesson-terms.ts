export const lessonTasks = {
  LessonReview: "评估候选",
  LessonPlan: "起草经验",
  LessonDeposit: "沉淀经验",
  indexLessons: "重建经验索引",
};

export const lessonPrompts = {
  lessonReview: "评估候选经验",
  lessonDraft: "起草经验",
  lessonConflict: "比较经验",
};
