// A small model cannot tell which heading a sentence belongs under, so the sentence must say so itself.
import { plainText } from "../../../core/notes/sentences";
import { lazy } from "../../../core/ports/lazy";

const ARTICLE = "(?:(?:an?|the) )?";
/** "Natural X" is a kind of X, and says so. "Poor X" and "blocking X" are not. */
const KIND =
  "(?:(?!(?:no|less|poor|low|weak|little|its|their|\\w*other|larger|smaller|\\w+ing|\\w+ed) )[a-z]+ )?";
const ASIDE = "(?: \\([^()]*\\)|, (?:or|also) [^,]*,|（[^（）]*）)?";
const OFTEN = "(?: (?:also|usually|often|always|only|typically|generally|can))?";
/** The concept as the subject of the verb that follows. */
const IT = `^${ARTICLE}${KIND}X${ASIDE}${OFTEN}`;
/** The concept as a whole object, and not as the start of a longer name. */
const OBJECT = "X(?=[.,;。，；]| (?:and|because|by|in|when)\\b)";

const verbs = (english: string, chinese: string): string =>
  `${IT} (?:${english})\\b(?! (?:no|not|neither|nothing)\\b)|^X${ASIDE}(?:通常|主要|还|也|会)?(?:${chinese})`;

/** What a sentence that announces a concept's steps is like. */
const STEPS = [
  `${IT} (?:has|takes|follows|(?:occurs|happens|proceeds|runs|goes|works) (?:in|through|as)) [^,]*(?:steps|stages|phases|cycle|follows)`,
  `^the (?:\\w+ )?(?:steps|stages|phases) (?:of|in) X are`,
  "^X的?(?:过程)?(?:可以?)?(?:分为|包括|经过|有)[^，]*(?:步|阶段)",
].join("|");

/**
 * By the key of a field or of a group's member, in the order in which they claim a sentence. They are
 * matched in lower case, with X for the concept's name. In doubt they leave a sentence out.
 */
const CUES = lazy(() =>
  Object.entries({
    side_effects: `^as a (?:side effect|by-?product), X |^(?:an?|one|another) (?:side effect|by-?product) of X is|^X的副(?:作用|产物)`,
    holistic_understanding: `^(?:in short|in sum|in summary|in essence|overall|ultimately), ${ARTICLE}X |${IT} (?:matters|(?:is|are) (?:important|essential|vital|crucial)|explains (?:why|how))\\b|^(?:总之|总的来说|简言之)，X`,
    definition: [
      `^${ARTICLE}X${ASIDE} (?:(?:is|are) (?:an?|the) (?!(?:most|least|only|first|same|very|good|major|key|main|common|important|essential|crucial|vital|example|result|reason|\\w+est|\\w+ly)\\b)|(?:is|are) defined as |refers? to |means )`,
      `^X${ASIDE} are (?:[a-z-]+ ){0,2}[a-z]+s (?:that|which|with|in which) `,
      `^(?:an?|the|when) (?![^,;]*\\b(?:its?|they|their|them|not|also)\\b)[^,;]{20,} (?:is|are) (?:called|known as|termed|referred to as) ${ARTICLE}${OBJECT}`,
      `^X${ASIDE}，?(?:是指|指的是|是一[种门个类]|是[^，。]+的[^，。]{1,6}[。，])|(?:称为|叫做|叫作)X。$`,
    ].join("|"),
    trigger_conditions: verbs(
      "(?:begins?|starts?|occurs?|happens?|arises?|sets in) (?:only )?(?:when|whenever|if|once|as soon as)|(?:is|are) (?:triggered|initiated|started) (?:by|when)|needs?|requires?",
      "在[^，。]+时(?:开始|发生)|(?:开始|发生)于[^，。]+时|由[^，。]+(?:引发|触发)|需要",
    ),
    termination_conditions: verbs(
      "(?:stops?|ends?|ceases?|dies away) (?:only )?(?:when|if|once|as soon as)|(?:continues?|lasts?|goes on) until",
      "在[^，。]+[时后](?:停止|结束|终止)|持续到",
    ),
    operates_on: verbs("(?:acts?|operates?|works?) (?:on|upon)", "作用于"),
    modulation: [
      verbs(
        "(?:speeds? up|slows? down|(?:is|are|runs?|becomes?) (?:faster|slower|stronger|weaker)) (?:when|as|if|in|at|with)|(?:is|are) (?:inhibited|regulated|stimulated|controlled|slowed|accelerated) by",
        "受[^，。]+(?:影响|调节|抑制)",
      ),
      `^(?:an?|the|high\\w*|low\\w*|more|less) [^,;]* (?:(?:speeds? up|slows?(?: down)?|inhibits?|stimulates?|regulates?) ${OBJECT}|makes? X (?:faster|slower|stronger|weaker))`,
      "^the (?:rate|speed) of X (?:depends|increases|decreases|rises|falls)",
      `^[^，。这它]+(?:加快|减慢|促进|抑制)${OBJECT}|^[^，。]+越[^，。]+，X(?:就)?越[快慢强弱]`,
    ].join("|"),
    inputs: verbs("consumes?|takes? in|uses? up", "消耗|吸收"),
    outputs: `${verbs("produces?|yields?|releases?|generates?|results? in", "产生|生成|释放")}|^the (?:end )?(?:result|products?) of X (?:is|are) |^X的(?:结果|产物)是`,
    has_parts: verbs("consists? of|(?:is|are) (?:composed|made up|made) of", "由[^，。]+[组构]成"),
    part_of: verbs("(?:is|are) (?:a )?parts? of|belongs? to", "属于"),
    distinguishing_features: `${verbs("differs? from", "不同于|与[^，。]+的区别")}|^unlike [^,]+, ${ARTICLE}X |^与[^，。]+不同，X`,
    examples: `^(?:some |common )?examples of ${ARTICLE}X (?:are|include)|^(?:an|one) example of ${ARTICLE}X is|^[^,;]+ (?:is an example|are examples) of ${ARTICLE}X\\.$|^X的例子`,
    states: verbs("(?:exists?|comes?) in \\w+ (?:forms|states)", "有[^，。]+种(?:状态|形态)"),
    constraints: verbs("must|cannot|never", "必须|不能|永不"),
    properties: verbs("has|have|(?:is|are) measured in|contains?", "具有|的单位是"),
    teleology: `${verbs("(?:aims?|seeks?|tries) to", "旨在")}|^the (?:aim|goal|purpose) of X is|^X的目[的标]是`,
    methodology: verbs("uses|relies on", "采用|依靠"),
    historical_genesis: verbs(
      "(?:was|were) (?:first )?(?:proposed|discovered|introduced|founded|formulated|posed|developed)|originated|dates from",
      "最早由|起源于|由[^，。]+(?:提出|创立)",
    ),
    axioms: verbs("(?:assumes|postulates) that|rests on", "假定|的前提是"),
    logical_structure: verbs("(?:states|holds|argues) that", "认为|指出"),
    core_predictions: verbs("predicts", "预[测言]"),
    limitations: verbs("fails|breaks down|does not (?:explain|apply)", "无法解释|不适用于"),
    significance: verbs("(?:affects|bears on)", "关系到"),
    epistemic_barrier: verbs("(?:is|remains) (?:unsolved|open|hard) because", "之所以(?:难|未)"),
    boundary_conditions: verbs("(?:arises|disappears) (?:only )?(?:when|if)", "只在"),
  }).map(([key, source]) => ({ key, pattern: new RegExp(source) })),
);

/** After a word in -s, this shows it to be a noun, as in "seed ferns are". */
const VERB = "(?:[a-z]+ed|are|were|have|can|may|do)\\b";
const IS_SUBJECT = `^${ARTICLE}X${ASIDE} (?:(?:is|are|was|were|can|may) |[a-z]+s (?!${VERB}))(?!also |then )|^X(?:是|能|可以|会|使)`;

/** A definition is also read apart from its note, so "the process" will not do there. */
export const DEFINITION_KEY = "definition";
export const STANDS_FOR_IT = /^(?:the|this) (?:process|theory|field) /;

const escaped = (name: string): string =>
  name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/[\s_-]+/g, "[ -]");

/** Tells where a sentence belongs in the note of the concept with these names. */
export class Cues {
  private readonly name: RegExp;
  private readonly steps = new RegExp(STEPS);
  private readonly subject = new RegExp(IS_SUBJECT);

  constructor(names: readonly string[]) {
    const spellings = names
      .map((name) => name.replace(/ ?[(（][^()（）]*[)）]$/, "").toLowerCase())
      .filter((name) => name !== "")
      .sort((a, b) => b.length - a.length);
    const any = spellings.map(escaped).join("|") || "$.";
    this.name = new RegExp(`(^|[^a-z\\d-])(?:${any})(?:e?s)?(?![a-z\\d-])`, "g");
  }

  /** The first of `keys` that a sentence fits. `after` may tell what "the process" is. */
  fieldOf(sentence: string, after: string, keys: readonly string[]): string | undefined {
    const own = this.marked(sentence);
    const resolved = this.isAboutIt(after) ? own.replace(STANDS_FOR_IT, "X ") : own;
    if (!resolved.includes("X")) return undefined;
    return CUES().find(
      ({ key, pattern }) =>
        keys.includes(key) && pattern.test(key === DEFINITION_KEY ? own : resolved),
    )?.key;
  }

  /** Whether the concept is the sentence's subject. */
  isAboutIt(sentence: string): boolean {
    return this.subject.test(this.marked(sentence));
  }

  /** Whether the sentence fits a field of any type. */
  hasCue(sentence: string): boolean {
    const own = this.marked(sentence);
    return own.includes("X") && CUES().some(({ pattern }) => pattern.test(own));
  }

  announcesSteps(sentence: string): boolean {
    return this.steps.test(this.marked(sentence));
  }

  /** In lower case, with X for the concept's name. */
  marked(sentence: string): string {
    return plainText(sentence).toLowerCase().replace(this.name, "$1X");
  }
}
