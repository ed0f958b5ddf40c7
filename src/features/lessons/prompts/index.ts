import { promptsOf } from "../../../core/models/prompt";
import lessonConflict from "./lesson-conflict.json";
import lessonDraft from "./lesson-draft.json";
import lessonReview from "./lesson-review.json";
import lessonScreen from "./lesson-screen.json";
import lessonWiden from "./lesson-widen.json";

export const PROMPTS = promptsOf({
  lessonReview,
  lessonDraft,
  lessonScreen,
  lessonConflict,
  lessonWiden,
});
