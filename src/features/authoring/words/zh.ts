import { stateNames } from "../../../core/notes/node-types";
import { wordingOf } from "../../../core/ports/problem";
import { shellWord } from "../../../core/ports/shell-word";
import { listOf } from "../../../core/words/format";
import { DEFAULT_CHILD_LIMIT } from "../children";
import type { en } from "./en";

const named = (names: readonly string[]): string => `“${listOf(names, "”、“")}”`;

const lookingUp = {
  noContext: "不发送任何相关笔记",
  without: "不发送这篇相关笔记；可重复使用",
};

const creating = {
  ...lookingUp,
  guidance: "侧重什么，或写给谁看",
  language: "用这种语言撰写：de、pt-BR 这样的标签，或 auto、input",
  type: "笔记的类型",
  name: "笔记的名称；与 --type 同用时不再向模型询问这两项",
  alias: "别名，取代模型给出的别名；可重复使用，'' 表示不要别名",
  stub: "只创建存根（仅有属性）",
  force: "即使已有名称、标题、别名或内容相同的笔记也创建",
  from: "依据这篇笔记来写并链接到它；可重复使用",
  priority: "在队列中的优先级",
};

export const zh: typeof en = {
  hints: wordingOf({
    "not-a-stub": ({ path, silent }) =>
      silent
        ? `请运行：cognitive-razor revise ${shellWord(path)} ${shellWord(`补充以下小节：${silent.join("、")}`)} --from 来源`
        : "",
  }),
  problems: wordingOf({
    "name-taken": ({ path }) => `${path} 已存在，不会被覆盖。请使用那篇笔记，或换一个名称。`,
    "known-by-alias": ({ name, path }) =>
      `“${name}”似乎已有一篇别名笔记：${path}。请使用那篇笔记。如果它讲的是别的事物，请重新创建并修改别名。`,
    "name-in-use": ({ path }) =>
      `${path} 已在使用这个名称。请使用那篇笔记，或重新创建并确认要建第二篇。`,
    "not-a-stub": ({ path, state, silent }) =>
      silent
        ? `${path} 只缺少来源中没有提到的小节：${silent.join("、")}。如需补全，请用新的来源修订它；或把新来源加入 sources，从属性 notInSources 中删去这些小节，再重新生成。`
        : `${path} 已是${stateNames("zh")[state]}，且各节齐全。如需修改，请使用修订。`,
    "nothing-to-revise": ({ path }) => `${path} 还没有可修订的文字。请先生成或写下正文。`,
    "section-not-found": ({ path, section, sections }) =>
      `${path} 中没有“${section}”这一节。请从以下各节中选择：${sections.join("、")}。`,
    "type-needed": ({ path }) =>
      `未纳入 ${path}：隐私设置不允许把它发给判断类型的模型。请自行指定类型。`,
    "type-changed": ({ path }) => `生成正文期间，${path} 的类型被修改了。请重试，按新类型生成。`,
    "illegal-transition": ({ path, from, to }) =>
      from === "Stub"
        ? `${path} 还是${stateNames("zh").Stub}。请先生成正文。`
        : `${path} 已是${stateNames("zh")[to]}。`,
    "source-gone": ({ path }) =>
      `来源 ${path} 已被删除或移动，因此未写入。请把它放回原处后重试，或重新发起并选择来源。`,
    "source-empty": ({ path }) =>
      `来源 ${path} 没有可依据的正文，因此未写入。请补上正文后重试，或不再把它列为来源。`,
    "sources-silent": ({ path }) =>
      `模型在 ${path} 的来源中没有找到关于这个概念的内容，因此它仍是存根。请更换或删去 sources 属性中的链接，再重新生成正文。`,
    "nothing-to-excerpt": ({ name }) =>
      `这个模型无法依据来源撰写，只能挑选原句。来源中没有找到关于“${name}”且能独立成立的句子，因此未写入。请改用来源中对这个概念的叫法，或换用更大的模型。`,
    "source-unclear": ({ path, link, choices }) =>
      choices.length > 0
        ? `${path} 的 sources 属性中，${link} 可能指向不止一篇笔记，因此未写入。请把它改为 ${choices.join(" 或 ")}，然后重试。`
        : `${path} 的 sources 属性中，${link} 没有指向任何 Markdown 笔记，因此未写入。请修正该链接；如果不需要这个来源，请删去它，然后重试。`,
  }),
  tasks: {
    Normalization: "识别概念",
    MetadataSynthesis: "创建存根",
    ContentSynthesis: "生成正文",
    Revision: "修订",
    TextRevision: "按给定文字修订",
    Classification: "判断类型",
    Adoption: "纳入",
    ParentLink: "关联上级",
    TreeCanvas: "绘制概念树",
    abstract: "寻找上级概念",
    renewId: "分配新编号",
    promote: "设为常青",
    demote: "退回草稿",
  },
  prompts: {
    normalization: "识别概念",
    metadata: "创建存根",
    content: "生成正文",
    excerpts: "从来源中挑选原句",
    revision: "修订笔记",
    abstraction: "寻找上级概念",
    classification: "判断笔记类型",
  },

  commands: {
    create: {
      ...creating,
      about: "把每个概念写成一篇草稿",
      concepts: "概念",
      type: "笔记的类型，见 `types` 命令；指定后，笔记按输入的文字命名",
    },
    abstract: { ...creating, about: "创建这些笔记之上的概念，并把它们归到它下面" },
    generate: {
      ...lookingUp,
      about: "为存根生成正文，或补上笔记缺少的小节",
      guidance: creating.guidance,
      language: "用这种语言撰写，而不沿用该笔记的语言",
    },
    revise: {
      ...lookingUp,
      about: "按指令修订笔记，审阅后写入",
      section: "只修订这个标题下的一节",
      from: creating.from,
      text: "从这个文件读取新的正文，不使用模型；其中新增的嵌入、注释和查询只作为文字写入",
    },
    deepen: {
      ...lookingUp,
      about: "创建笔记中列出的下级概念",
      limit: `最多创建多少个 (${DEFAULT_CHILD_LIMIT})`,
      only: "只创建这个下级概念；可重复使用",
      guidance: creating.guidance,
      language: "用这种语言撰写，而不沿用上级笔记的语言",
      stub: creating.stub,
      list: "只列出下级概念，不创建",
    },
    adopt: {
      about: "把已有的笔记或整个文件夹就地纳入",
      type: "它们的类型；不指定则由模型逐篇判断",
      except: "略去这篇笔记或这个文件夹（可重复）",
      newId: "为复制出来的笔记分配新的编号",
    },
    promote: { about: "把草稿设为常青" },
    demote: { about: "把常青笔记退回草稿" },
    tree: { about: "显示概念树，并保存为白板", list: "只显示，不保存" },
  },
  actions: {
    create: { title: "创建概念" },
    "create-from-link": { title: "创建链接指向的概念" },
    "create-from-selection": { title: "创建选中的概念" },
    "create-from-passage": { title: "以选中的段落为来源创建概念" },
    "create-from-note": { title: "以此笔记为来源创建概念" },
    "create-from-notes": { title: "以这些笔记为来源创建概念" },
    abstract: { title: "寻找上级概念" },
    "abstract-notes": { title: "寻找这些笔记的上级概念" },
    generate: { title: "生成正文", short: "生成正文" },
    "add-sections": { title: "补全缺少的小节" },
    revise: { title: "按要求修订", short: "修订" },
    "revise-from-passage": { title: "以选中的段落为来源修订另一篇笔记" },
    deepen: { title: "深化为下级概念", short: "深化" },
    adopt: { title: "纳入为概念", short: "纳入" },
    "adopt-folder": { title: "纳入文件夹中的笔记" },
    "adopt-notes": { title: "将笔记纳入为概念" },
    "renew-id": { title: "为此副本分配新编号", short: "新编号" },
    promote: { title: "设为常青", short: "设为常青" },
    demote: { title: "退回草稿" },
    "draw-tree": { title: "绘制概念树" },
  },
  cli: {
    nameForOne: "--name 只能用于一个概念。含空格的概念请加引号。",
    reviseHow: "请给出指令或 --text 文件，二者取其一。",
    aliasForOne: "--alias 只能用于一个概念。含空格的概念请加引号。",
    exists: "已存在",
    leftOut: (reason, paths) => `已略去，单独指定才会纳入（${reason}）：${paths}`,
    saved: (path) => `已保存为 ${path}`,
  },
  questions: {
    type: "它属于哪种类型？",
    name: "名称",
    aliases: "别名，用分号分隔（- 表示不要别名）",
    typeAndName: (phrase) => `需要确认模型为“${phrase}”给出的类型和名称。`,
    useExisting: (path) => `${path} 已涵盖这个概念。使用它而不新建吗？`,
    capture: (links, path) => `${links} 篇笔记中的链接将指向新笔记，而不再是 ${path}。继续吗？`,
    leaveOut: "略去哪些？（序号，或 none）",
    children: "创建哪些？（序号，或 all）",
  },
  known: {
    exists: (path) => `${path} 已涵盖这个概念。`,
    uses: {
      open: "直接使用",
      adopt: "纳入为概念",
      generate: "生成正文",
      review: "审阅等待处理的正文",
      extend: "扩充它（先审阅再写入）",
    },
    extend: "扩充",
    review: "审阅",
    instruction: (name, hasSources) =>
      hasSources
        ? `补充来源中关于“${name}”而本笔记尚缺的内容。`
        : `补充关于“${name}”而本笔记尚缺的要点。`,
    toAdopt: (command) => `纳入它：${command}`,
    toExtend: (command) => `扩充它：${command}`,
    similar: "以下笔记的名称相近：",
    match: ({ path, name, phrase }) => `${path}（“${name}”，近似“${phrase}”）`,
    goOn: "都不是，继续新建",
    use: (match) => `使用 ${match}`,
  },
  repeated: (names) => `重复列出，只写一次：${listOf(names, "、")}`,
  citedHint: "带有脚注、引用了你某篇笔记原文的句子",
  notWritten: "未创建",

  language: { label: "语言", usual: "语言", ofNote: "与这篇笔记相同" },

  create: {
    label: "概念",
    placeholder: "输入一个概念，或粘贴一份列表",
    abovePlaceholder: "输入上级概念，或留空交给模型",
    above: "下级",
    from: "依据",
    addNote: "添加笔记",
    addSource: "依据笔记撰写",
    excerpt: (name) => `${name}（选段）`,
    type: "类型",
    anyType: "推荐类型",
    stubOnly: "仅存根",
    stubOnlyHint: "先写属性，正文以后再写",
    needsModel: "连接一个模型，即可写出第一篇笔记。",
    similar: "相似笔记",
    identify: "识别",
    identifying: "正在识别…",
    create: "创建",
    createMany: (count) => `创建 ${count} 篇`,
    anyway: "仍然创建",
    linkTo: "用作上级",
    back: "返回",
    name: "名称",
    aliases: "别名",
    aliasesHint: "用分号分隔",
    renamed: "名称已更改。请选择类型，或重新识别。",
    exists: "仓库中已有：",
    taken: "此路径下已有笔记。如需另建一篇，请修改名称。",
    captures: (notes) => `${notes} 篇笔记中的链接将改为指向新笔记：`,
    listByModel: (count) => `共 ${count} 个概念，名称和类型由模型决定。`,
    listAsTyped: (count) => `共 ${count} 个概念，按输入的名称创建。`,
    skipped: "以下概念已有笔记，将跳过：",
  },
  abstractTitle: (names) => `寻找${named(names)}的上级概念`,
  generate: {
    title: (name) => `为“${name}”生成正文`,
    intro: "存根将成为草稿。生成期间你输入的内容都会保留。",
    confirm: "生成正文",
  },
  complete: {
    title: (name) => `为“${name}”补全小节`,
    intro: "将生成并添加以下小节，你的文字保持不变。",
    confirm: (count) => `添加 ${count} 个小节`,
  },
  deepen: {
    title: (name) => `深化“${name}”`,
    children: "这篇笔记提到的概念",
    exists: "已有笔记",
    overLimit: "超出上限",
    limit: "数量上限",
    stubOnly: "只创建存根，不生成正文",
    confirm: (count) => `创建 ${count} 篇笔记`,
  },
  certify: { question: "仍要设为常青吗？", yes: "设为常青" },
  revise: {
    title: (name) => `修订“${name}”`,
    instruction: "要怎样修改？",
    example: "例如：补充一个日常例子，并精简历史部分",
    scope: "修订范围",
    wholeNote: "整篇笔记",
    opening: "第一个标题之前的文字",
    atCursor: (section) => `${section}（光标所在）`,
    sources: "写作依据",
    noSources: "模型自身的知识",
    addSource: "添加来源笔记",
    removeSource: (name) => `移除“${name}”`,
    excerpt: "选中的段落",
    promise: "每处修改都经你审阅后才会写入。",
    confirm: "提出修改",
  },
  givenText: {
    offer: "改用我已有的文字",
    title: (name) => `“${name}”的新正文`,
    body: "笔记完整的新正文（不含属性）",
    promise: "不使用模型。每处修改都经你审阅后才会写入。",
    confirm: "提出修改",
  },
  adopt: {
    title: "将笔记纳入为概念",
    intro: "笔记留在原处，只增加几项属性，正文不会改动。",
    type: "类型（用于未注明类型的笔记）",
    byModel: "由模型判断",
    modelChooses: "由模型判断",
    already: (count) => `跳过 ${count} 篇已纳入的笔记。`,
    skipped: (count) => `跳过 ${count} 篇无法读取的笔记。`,
    leftOut: (count) => `已略去 ${count} 篇笔记。如仍要纳入其中某篇，请单独选择它。`,
    reasons: {
      template: "模板",
      type: "类型或标题笔记",
      archive: "归档",
      lesson: "经验",
      workflow: "工作流",
      guide: "地图或原则",
      answer: "已保存的回答",
      source: "保存的来源",
      reading: "阅读笔记",
      proposed: "工作流提议的笔记",
      filtered: "Obsidian 排除的文件",
    },
    nothing: "这里没有可纳入的笔记。",
    confirm: (count) => `纳入 ${count} 篇笔记`,
  },

  notices: {
    ready: (names) => `${named(names)}已写好。`,
    excerpted: (names) => `模型无法自行撰写，${named(names)}的内容均为从来源中挑选的原句。`,
    adopted: (count) => `已纳入 ${count} 篇笔记。`,
    unchanged: (name, why) =>
      `${named([name])}没有任何改动${why ? `。模型的说明：“${why}”` : "：这次修订未提出修改。"}`,
  },
  concerns: {
    stubs: "还没有正文的存根",
    outOfSchema: "缺少小节的笔记",
    copies: "编号相同的副本",
    write: "生成",
    writeAll: "全部生成",
    addSections: "补写",
    renewId: "新编号",
    start: "开始",
  },
  settings: {
    heading: "笔记",
    naming: {
      name: "命名模板",
      desc: "必须包含 {{name}}，还可以加上类型 {{type}} 和英文名 {{english}}。",
    },
    context: {
      name: "相关笔记",
      desc: "撰写或修订时，把自动找到的相关笔记的哪些内容发给模型。发送段落后，模型可以参考并引用你的笔记。隐私规则始终有效。",
      choices: {
        passages: "最相关的段落",
        names: "只发送名称",
        none: "不发送",
        ask: "只发送名称，并询问我",
      },
    },
    namingExample: (fileName) => `示例：${fileName}`,
    exampleName: "熵",
  },
};
