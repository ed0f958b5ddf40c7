import {
  CORE_PARTS,
  type CandidateContent,
  type Carrier,
  type Evaluation,
  type Grade,
} from "./candidate";

const WEIGHS =
  /\b(?:when(?:ever)?|if|unless|because|since|instead|rather|prefer\w*|should|must|always|never|only|before|depends?)\b|如果|当|因为|由于|除非|而不是|而非|优先|应该|应当|必须|总是|一律|不要|只有|取决于/i;
const DATED =
  /\b(?:today|yesterday|tomorrow|temporar\w+|for now|this (?:week|time|once)|one-off|\d{4}-\d\d-\d\d|v\d+\.\d+)\b|今天|昨天|明天|暂时|临时|这次|本周/i;
const ONE_PLACE =
  /\[\[|\b[\w-]+\.(?:md|ts|js|py|json)\b|\bline \d+|\bthis (?:note|file)\b|第 ?\d+ ?行|这篇|这个文件/i;
const A_CHORE = /\b(?:typos?|misspel\w+|reformatted|whitespace)\b|错别字|拼写|笔误/i;
const A_ROUTINE =
  /\b(?:for (?:each|every)|every (?:day|week|month|time))\b.{0,400}\bthen\b|每(?:篇|次|天|周|月).{0,200}(?:然后|再)/i;
const ON_STYLE =
  /\b(?:tone|style|wording|sentences?|spelling|bullet\w*|headings?|voice)\b|语气|文风|措辞|句子|标题/i;
const A_RULE = /\b(?:always|never)\b|总是|一律|永远|不要/i;
const A_CREED = /\b(?:principle|axiom|by definition)\b|原则|公理/i;

/** High with no mark against it, medium with one, low with more. */
const gradeOf = (...marks: boolean[]): Grade =>
  (["high", "medium"] as const)[marks.filter(Boolean).length] ?? "low";

function carrierFor(said: string): Carrier {
  if (A_ROUTINE.test(said)) return "workflow";
  if (A_RULE.test(said) && ON_STYLE.test(said)) return "instruction";
  return A_CREED.test(said) ? "principle" : "lesson";
}

/**
 * The first stage: local, free and lenient, since its marks are only words. It gives the carrier
 * `none` only to a clear failure: one that says nothing, or only reports a deed.
 */
export function evaluate(content: CandidateContent): Evaluation {
  const { trigger, decision, alternatives, signal, solution, notes } = content;
  const said = [trigger, decision, signal, solution, notes].join("\n");
  const missing = CORE_PARTS.filter((part) => content[part].length === 0);
  const judgment = gradeOf(
    signal === "",
    alternatives.length === 0,
    signal === "" && !WEIGHS.test(said),
  );
  const hasGrounds = signal !== "" || alternatives.length > 0 || WEIGHS.test(said);
  const isEmpty = [decision, signal, solution].join("") === "";
  const isDeed = !hasGrounds && (missing.length > 2 || A_CHORE.test(said));
  return {
    missing,
    judgment,
    reusability: {
      time: gradeOf(DATED.test(said), DATED.test(solution)),
      topics: gradeOf(ONE_PLACE.test(trigger), ONE_PLACE.test(decision)),
      abstraction: gradeOf(ONE_PLACE.test(solution), A_CHORE.test(said), !hasGrounds),
    },
    carrier: isEmpty || isDeed ? "none" : carrierFor(said),
  };
}
