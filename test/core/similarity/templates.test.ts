import { describe, expect, test } from "vitest";
import { nodeText } from "../../support/temp-vault";
import { lockedIn, OSMOSIS, scanned, SETTINGS, wordEmbedding } from "./harness";

type Files = Record<string, string>;

const filled = (template: (...values: string[]) => string, rows: Record<string, string[]>): Files =>
  Object.fromEntries(Object.entries(rows).map(([path, values]) => [path, template(...values)]));

const ROUTINE =
  "Send the agenda a day ahead and confirm who decides. Walk through scope, risks and milestones, " +
  "agree how changes get approved, and book the weekly call. Afterwards mail the minutes, file the " +
  "signed contract, open the shared drive and invite everyone to the tracker.";
const ROUTINE_ZH =
  "提前一天发出议程，确认由谁拍板。逐项讨论范围、风险和里程碑，商定变更的审批方式，并约好每周例会。会后发送纪要，归档合同，开通共享盘。";
const BOOK =
  "Summarise the argument in three sentences before looking anything up. Copy only passages worth " +
  "rereading, with page numbers. Finish by naming one habit to change and one friend who would enjoy it.";
const LEASE =
  "The tenant pays rent monthly in advance, keeps the garden tidy and reports leaks promptly. Either " +
  "side may end the tenancy with written notice. Pets need permission, and smoking is forbidden indoors.";
const STARTER =
  "Feed it equal weights of flour and water every morning. Keep the jar somewhere warm. Discard half before each feeding.";
const PAGE = `${STARTER}

Photograph each meter on arrival. Label spare keys, test smoke alarms, bleed radiators and locate the stopcock.

Receipts belong in quarterly envelopes. Reconcile bank statements, chase overdue invoices, renew insurance and export payroll.

Laptops stay encrypted. Rotate passwords, revoke dormant accounts, patch routers and rehearse restoring yesterday's snapshot.

Visitors wear badges. Escort couriers, unlock bicycle racks, water ferns, recycle cardboard and dim corridor lamps overnight.`;
const LONG = `${PAGE}\n\n${ROUTINE}\n\n${BOOK}`;

const ONE_TEMPLATE: [string, Files][] = [
  [
    "a page for each client, with other names and figures",
    filled((who, sum) => `${ROUTINE}\n\nThe sponsor is ${who}, who approved ${sum} euros.`, {
      "Clients/Acme/Kickoff.md": ["Jane Doe", "4000"],
      "Clients/Globex/Kickoff.md": ["Raj Patel", "9500"],
    }),
  ],
  [
    "the same in Chinese",
    filled((who, sum) => `${ROUTINE_ZH}\n\n负责人：${who}\n预算：${sum}`, {
      "客户/星河/启动会.md": ["张伟", "四万"],
      "客户/远山/启动会.md": ["李娜", "九万"],
    }),
  ],
  [
    "a page for each client, which differs in its properties and a word",
    filled((who, word) => `---\ncontact: ${who}\n---\n${ROUTINE} Went ${word}.`, {
      "Acme/Kickoff.md": ["Jane Doe", "well"],
      "Globex/Kickoff.md": ["Raj Patel", "badly"],
    }),
  ],
  [
    "a page for each project, which goes on in its own plain words",
    filled((rest) => `${ROUTINE}\n\n${rest}`, {
      "Projects/Apollo/Kickoff.md": [
        "They want faster checkout, fewer abandoned baskets and gift cards.",
      ],
      "Projects/Zephyr/Kickoff.md": [
        "Their warehouse scanners drop offline whenever forklifts pass nearby.",
      ],
    }),
  ],
  [
    "a long page for each project, with one line of its own",
    filled((line) => `${ROUTINE}\n\n${BOOK}\n\n${LEASE}\n\n${STARTER}\n\n${line}`, {
      "Projects/Apollo/Kickoff.md": ["They want faster checkout."],
      "Projects/Zephyr/Kickoff.md": ["Their scanners drop offline."],
    }),
  ],
  [
    "a page for each course, under the same headings",
    filled(
      (grading, reading) =>
        `## Grading\nSyllabus weights: ${grading} and a final exam.\n## Reading\nWeekly chapters from the ${reading} textbook, before each lecture.`,
      {
        "Courses/101/Syllabus.md": ["essays", "history"],
        "Courses/205/Syllabus.md": ["labs", "physics"],
      },
    ),
  ],
  [
    "a page for each course, in Chinese",
    filled(
      (work, book) =>
        `## 考核\n平时成绩看${work}，期末闭卷考试占六成。\n## 教材\n每周课前阅读${book}的指定章节。`,
      {
        "大一/课程大纲.md": ["论文", "通史"],
        "大二/课程大纲.md": ["实验", "力学"],
      },
    ),
  ],
  [
    "one line for each device",
    filled((side, time) => `Hold the ${side} button for ${time} seconds until the light blinks.`, {
      "Printer/Reset.md": ["left", "ten"],
      "Router/Reset.md": ["rear", "thirty"],
    }),
  ],
  [
    "one line for each device, in Chinese",
    filled((side, time) => `长按${side}的按钮${time}秒，直到指示灯闪烁。`, {
      "打印机/重置.md": ["左侧", "十"],
      "路由器/重置.md": ["背面", "三十"],
    }),
  ],
  [
    "pages of one role, with no wording in common",
    {
      "prd/Headless.md":
        "Load this file when invoked headless. The caller passes an intent in its first message.\n\nA headless run never asks questions, and returns a status with the requirements.",
      "ux/Headless.md":
        "No user is present in a headless run, so ask no questions. Read the intent from the caller's first message.\n\nWhen invoked headless, return a status with the mockups.",
    },
  ],
  [
    "a note on a subject, and one that only bears its name",
    {
      "Ideas/Garden.md":
        "Garden plans start with sun, soil and drainage. Raised beds warm early. Compost feeds them.",
      "Lease/Garden.md":
        "Tenants maintain the drainage. Raised beds stay where they are. Compost and soil go in the shed.",
    },
  ],
  [
    "records that open with their name, in other words",
    {
      "Flat/Rent.md":
        "Rent of 900 goes to Mrs Okafor monthly, by standing order, with the deposit held.",
      "Office/Rent.md":
        "Rent, paid monthly by standing order to Harbour Estates, comes to 2400 plus deposit.",
    },
  ],
  [
    "a template that opens with its name",
    filled(
      (rest) => `Handover starts with a call to agree the scope, dates and owners.\n\n${rest}`,
      {
        "Apollo/Handover.md": ["They want faster checkout."],
        "Zephyr/Handover.md": ["Their scanners drop offline."],
      },
    ),
  ],
  [
    "a singular and a plural in one folder, under the same headings",
    filled(
      (job) =>
        `## Purpose\n${job} the project's known issues and workarounds.\n## Options\nCategory and severity.`,
      {
        "Tasks/gotcha.md": ["Adds an entry by hand to"],
        "Tasks/gotchas.md": ["Lists, filters and searches"],
      },
    ),
  ],
  [
    "a template that opens with a definition",
    filled(
      (who) => `Onboarding is the first month with a client.\n\nWe ran it with ${who}, on site.`,
      {
        "Acme/Onboarding.md": ["Jane Doe"],
        "Globex/Onboarding.md": ["Raj Patel"],
      },
    ),
  ],
  [
    "checklists with other ticks",
    filled(
      (first, second) =>
        `- [${first}] Passport and tickets\n- [${second}] Charger, adapter and headphones\n- [ ] Raincoat and walking boots`,
      { "Trips/Oslo/Packing.md": ["x", " "], "Trips/Rome/Packing.md": [" ", "x"] },
    ),
  ],
  ...[
    [
      "Retro",
      "## Went well\n\n## Went badly\n\nOwner:\n\nWhat will we try next?\n- [ ] Share the notes",
    ],
    ["复盘", "## 做得好的\n\n## 待改进\n\n负责人：\n\n下次尝试什么？"],
  ].map(([name, form]): [string, Files] => [
    `a blank ${name} in each folder`,
    { [`Apollo/${name}.md`]: form, [`Zephyr/${name}.md`]: form },
  ]),
  [
    "books that differ only in their properties",
    filled((author) => `---\nauthor: ${author}\n---\n${BOOK}`, {
      "Books/Dune.md": ["Frank Herbert"],
      "Books/Emma.md": ["Jane Austen"],
    }),
  ],
  [
    "people whose forms are still empty",
    filled(
      () =>
        "Birthday:\nEmployer:\nFavourite food:\n\nWhere did we first meet?\nWhich gifts, hobbies or worries should I remember?",
      { "People/Ada.md": [], "People/Bo.md": [] },
    ),
  ],
  [
    "meetings that Obsidian numbered",
    filled((who) => `Weekly sync of the platform team.\n\nAttendees: ${who}`, {
      "Meeting.md": ["Jane, Raj"],
      "Meeting 1.md": ["Olga, Tom"],
    }),
  ],
  [
    "pages whose titles name their folders",
    filled((verb) => `# Shim (${verb})\n${ROUTINE} It can create or edit. Now ${verb}.`, {
      "create/Shim.md": ["create"],
      "edit/Shim.md": ["edit"],
    }),
  ],
  [
    "pages with the same prose around other code",
    filled(
      (key) =>
        `Every run ends with a status object, which omits keys that are absent.\n\`\`\`json\n{ "${key}": 1 }\n\`\`\``,
      {
        "one/Schemas.md": ["design"],
        "two/Schemas.md": ["addendum"],
      },
    ),
  ],
  [
    "a command's page, and its list of flags",
    {
      "Commands/prune.md":
        "Prune removes unused packages from the cache. It asks before deleting, unless forced.\n\nA dry run prints what would go.",
      "Flags/prune.md":
        "- `--dry-run` prints what prune would remove\n- `--force` deleting without asking\n- `--cache` which cache to prune\n- `--all` unused packages too",
    },
  ],
  ...Object.entries({
    prose: (name: string) => `${LONG}\n\nThis is for ${name}.`,
    "a task": (name: string) => `${LONG}\n- [ ] Send ${name} the contract`,
    "a heading": (name: string) => `${LONG}\n## Notes on ${name}`,
    "a tag": (name: string) => `${LONG} #client/${name}`,
    code: (name: string) => `${LONG}\n~~~\nssh ${name}.example\n~~~`,
    "a property": (name: string) => `---\nclient: ${name}\n---\n${LONG}`,
  }).map(([place, template]): [string, Files] => [
    `long pages with their folder's name in ${place}`,
    filled(template, { "Acme/Kickoff.md": ["acme"], "Globex/Kickoff.md": ["globex"] }),
  ]),
  [
    "long pages with their folder's name in Chinese",
    filled((name) => `${LONG}\n\n${ROUTINE_ZH}\n- [ ] 给${name}寄合同`, {
      "华美/启动会.md": ["华美"],
      "东升/启动会.md": ["东升"],
    }),
  ],
  [
    "long pages with their own name, which the template also uses as a word",
    filled((name) => `${LONG}\n\nWe draft, then audit. A draft needs an audit. Now ${name}.`, {
      "Draft.md": ["draft"],
      "Audit.md": ["audit"],
    }),
  ],
  [
    "pages that differ only in a figure among their properties",
    filled((rate) => `---\nrate: ${rate}\n---\n${ROUTINE}`, {
      "Acme/Kickoff.md": ["90"],
      "Globex/Kickoff.md": ["120"],
    }),
  ],
  ...Object.entries({
    "a plain word": [`${LEASE} Billed yearly.`, `${LEASE} Billed weekly.`],
    "a word that they both use elsewhere": [`${LEASE} Mind the garden.`, `${LEASE} Mind the pets.`],
    "a word of a task": [`${LEASE}\n- [ ] Order paint`, `${LEASE}\n- [ ] Order chairs`],
    "a Chinese word": [`${ROUTINE_ZH}负责人是小王。`, `${ROUTINE_ZH}负责人是老李。`],
  }).map(([what, [one, other]]): [string, Files] => [
    `short pages that differ in ${what}`,
    { "Flat/Terms.md": one, "Shop/Terms.md": other },
  ]),
  [
    "two senses of a word, with one aside",
    filled((sense) => `Mercury is the ${sense}. It was named after the Roman god.`, {
      "Astronomy/Mercury.md": ["smallest planet, and orbits closest to the Sun"],
      "Chemistry/Mercury.md": ["only metal that stays liquid at room temperature"],
    }),
  ],
  ...Object.entries({
    "a plain word": (word: string) => `${LONG}\n\nBilled ${word}.`,
    "a task": (word: string) => `${LONG}\n- [ ] Bill ${word}`,
    "its title": (word: string) => `# Billed ${word}\n${LONG}`,
    "a word far down": (word: string) => `${`${LONG}\n\n`.repeat(20)}Billed ${word}.`,
    "a word after a definition": (word: string) =>
      `Kickoff is the first call with a client. Billed ${word}.`,
    "a word of its definition": (word: string) =>
      `Kickoff is the ${word} call with a client.\n\n${LONG}`,
    "a property above a definition": (word: string) =>
      `---\nbilled: ${word}\n---\nKickoff is the first call with a client.`,
  }).map(([place, template]): [string, Files] => [
    `a template that is filled in at ${place}`,
    filled(template, { "Acme/Kickoff.md": ["yearly"], "Globex/Kickoff.md": ["weekly"] }),
  ]),
  ...[
    ["The budget is approved.", "The budget is not approved."],
    ["It is billable.", "It is **not**\nbillable."],
    ["预算：批准", "预算：不批准"],
    ["Budget: 500 euros", "Budget: 12,500 euros"],
    ["Budget: 5 euros", "Budget: 5 million euros"],
    ["预算：四万", "预算：四十万"],
    ["Rate: 5", "Rate: 5.5"],
    ["Margin: 5", "Margin: -5"],
    ["Keep it < 5.", "Keep it > 5."],
    ["Language: C", "Language: C++"],
    ["Sponsor:\nBudget:", "Sponsor: Jane Doe\nBudget: 4000"],
    ["| Sponsor | |", "| Sponsor | Jane Doe |"],
  ].map(([one, other]): [string, Files] => [
    `a template in which ${JSON.stringify(other)} only seems to have grown`,
    filled((line) => `${ROUTINE}\n\n${line}`, {
      "Acme/Kickoff.md": [one],
      "Globex/Kickoff.md": [other],
    }),
  ]),
  ...[
    ["paid: true", "paid: false"],
    ["from: Paris\nto: Rome", "from: Rome\nto: Paris"],
  ].map(([one, other]): [string, Files] => [
    `a template with the properties ${JSON.stringify(other)}`,
    filled((properties) => `---\n${properties}\n---\n${ROUTINE}`, {
      "Acme/Kickoff.md": [one],
      "Globex/Kickoff.md": [other],
    }),
  ]),
  [
    "a template whose definition has a blank that one left empty",
    filled((kind, word) => `Kickoff is the first call with a ${kind} client. Billed ${word}.`, {
      "Acme/Kickoff.md": ["", "yearly"],
      "Globex/Kickoff.md": ["retail", "weekly"],
    }),
  ],
  [
    "a template with the same two words in each other's blanks",
    filled((from, to) => `${LONG}\n\nMove from ${from} to ${to}.`, {
      "Acme/Kickoff.md": ["paper", "email"],
      "Globex/Kickoff.md": ["email", "paper"],
    }),
  ],
  ...[
    [
      "Cell",
      "A cell is the basic unit of a living organism.",
      "A cell is the basic unit of a spreadsheet.",
    ],
    [
      "Cell",
      "A cell is the basic unit of a living organism.",
      "In a spreadsheet, a cell is the basic unit.",
    ],
    [
      "Normal form",
      "Normal form is a standard way of structuring database tables.",
      "A normal form is an expression rewritten in a standard way.",
    ],
    [
      "Plan",
      "A plan is the written outline of the trial we run.",
      "A plan is the written outline of the trail we run.",
    ],
    ["Ruble", "the basic unit of money in Russia", "the basic unit of money in Tajikistan"],
    ["Mercury", "Mercury is a planet.", "Mercury is a metal named after a planet."],
    [
      "Mercury",
      "Mercury is the smallest planet.\n\nSee also the Roman god.",
      "Mercury is a liquid metal. It has the name of the smallest planet.\n\nSee also the Roman god.",
    ],
    [
      "Java",
      "Java is a large island of Indonesia.",
      "Java is a programming language named after a large island of Indonesia.",
    ],
    [
      "Lake County",
      "Lake County is a rural county in northern Ohio.",
      "Lake County is a rural county in Oregon.",
    ],
    [
      "杜鹃",
      "杜鹃是一种鸟，春天常见。古诗里常写到它。",
      "杜鹃是一种灌木，春天开花。古诗里常写到它。",
    ],
    [
      "病毒",
      "病毒是一种能够自我复制并感染宿主细胞的微生物。",
      "病毒是一种能够自我复制并感染计算机文件的程序。",
    ],
  ].map(([name, one, other]): [string, Files] => [
    `two senses that are worded alike: ${other}`,
    { [`a/${name}.md`]: one, [`b/${name}.md`]: other },
  ]),
];

/** One subject, though code cannot tell them from the above. */
const REWORDED: [string, Files][] = [
  [
    "two accounts of a name of several words",
    {
      "Dev/Git rebase.md":
        "Git rebase replays the commits of a branch on top of another base, for a linear history.",
      "Inbox/Git rebase.md":
        "Git rebase takes my commits and replays them on top. The history stays linear.",
    },
  ],
  [
    "a short copy elsewhere with a word changed",
    { "Home/Lease.md": LEASE, "Old/Lease.md": LEASE.replace("tidy", "neat") },
  ],
  [
    "a definition with a word changed",
    { "Biology/Osmosis.md": OSMOSIS, "Old/Osmosis.md": OSMOSIS.replace("across", "past") },
  ],
  ...[
    [
      "Spaced repetition",
      "Definition",
      "Reviewing flashcards at growing intervals, just before forgetting.",
      "Flashcards come back at increasing intervals, hard ones sooner.",
      "Use",
      "It beats cramming.",
    ],
    [
      "闭包",
      "定义",
      "函数和它的词法作用域的组合，可以访问外部函数的变量。",
      "能够访问外部函数作用域中变量的函数，返回后变量仍然存在。",
      "例子",
      "计数器。",
    ],
  ].map(([name, heading, one, other, next, rest]): [string, Files] => [
    `two accounts under the heading ${heading}`,
    filled((text) => `## ${heading}\n${text}\n## ${next}\n${rest}`, {
      [`Cards/${name}.md`]: [one],
      [`Inbox/${name}.md`]: [other],
    }),
  ]),
  [
    "a long copy with edits here and there",
    filled(
      (...words) =>
        `${PAGE}\n\n${ROUTINE} ${words[0]}\n\n${BOOK} ${words[1]}\n\n${LEASE} ${words[2]}`,
      {
        "Home/Habits.md": ["Simple enough.", "Usually.", "Quite strict."],
        "Old/Habits.md": ["Easy, really.", "Mostly.", "Rather harsh."],
      },
    ),
  ],
  [
    "two definitions under the same headings",
    filled((definition, more) => `${definition}\n## Examples\n${more}\n## Sources\n`, {
      "Biology/Osmosis.md": [OSMOSIS, "Roots take up water, as Pfeffer showed in 1877."],
      "Chemistry/Osmosis.md": [
        "Osmosis is the movement of water through a semipermeable membrane towards higher solute concentration.",
        "A bladder swells, as Nollet saw in 1748.",
      ],
    }),
  ],
  [
    "two accounts that open with their subject",
    {
      "Study/Spaced repetition.md":
        "Spaced repetition schedules reviews at growing intervals. Each recall slows forgetting. Flashcards suit it well.",
      "Inbox/Spaced repetition.md":
        "With spaced repetition, flashcards come back just before forgetting. The intervals keep growing. Every recall counts.",
    },
  ],
];

const ONE_SUBJECT: [string, Files][] = [
  [
    "a node that was copied elsewhere, with a word changed",
    filled((word) => `${nodeText({ nodeId: "one", definition: OSMOSIS })}Roots ${word} it.`, {
      "Biology/Osmosis.md": ["need"],
      "Old/Osmosis.md": ["use"],
    }),
  ],
  [
    "a node whose definition is a plain note's first sentence",
    {
      "Biology/Osmosis.md": `${nodeText({ definition: OSMOSIS })}Cells may swell and burst.`,
      "Inbox/Osmosis.md": `${OSMOSIS} Roots rely on it.`,
    },
  ],
  [
    "a copy with other spelling and punctuation",
    {
      "Home/Lease.md": `${LEASE} Don't change the colour. We organise repairs, and receive post until May.`,
      "Old/Lease.md": `${LEASE} Dont change the color; we organize repairs and receive post until May!`,
    },
  ],
  [
    "a short definition with other spelling",
    filled((word) => `Hue is the ${word} of light, apart from its brightness.`, {
      "Art/Hue.md": ["colour"],
      "Old/Hue.md": ["color"],
    }),
  ],
  [
    "a copy that grew inside its sentences",
    { "Home/Lease.md": LEASE, "Old/Lease.md": LEASE.replace("garden", "front garden") },
  ],
  [
    "a copy that gained a sentence with a negation and a number, and has its properties in another order",
    {
      "Home/Lease.md": `---\nowner: Ann\ntown: Leeds\n---\n${LEASE}`,
      "Old/Lease.md": `---\ntown: Leeds\nowner: Ann\n---\n${LEASE.replace("Pets", "No noise after 10. Pets")}`,
    },
  ],
  [
    "a Chinese copy that grew inside its sentences",
    { "工作/启动会.md": ROUTINE_ZH, "旧/启动会.md": ROUTINE_ZH.replace("纪要", "会议纪要") },
  ],
  [
    "a copy beside its original, with a word changed",
    { "Lease.md": LEASE, "Lease copy.md": LEASE.replace("tidy", "neat") },
  ],
  ["an exact copy", { "Acme/Kickoff.md": ROUTINE, "Inbox/Kickoff.md": ROUTINE }],
  [
    "a copy that is filed differently",
    {
      "Home/Lease.md": `---\ntags: [home]\ncreated: 2024-03-01\n---\n${LEASE}`,
      "Inbox/Tenancy.md": `---\ntags: [inbox]\ncreated: 2025-07-09\n---\n${LEASE}`,
    },
  ],
  [
    "a copy that has grown",
    {
      "Home/Lease.md": `${LEASE}\n\nWe signed with Mrs Okafor in 2024. She repainted the hall and mended both gutters.`,
      "Old/Lease.md": LEASE,
    },
  ],
  [
    "a Chinese copy with a word changed",
    { "启动会.md": ROUTINE_ZH, "启动会 副本.md": ROUTINE_ZH.replace("拍板", "决定") },
  ],
  [
    "a sync conflict, changed on both sides",
    { "Lease.md": `${LEASE} Rent is 900.`, "Lease (conflicted copy).md": `${LEASE} Ask Olga.` },
  ],
  [
    "a short sync conflict, changed on both sides",
    {
      "Starter.md": `${STARTER} Rye works faster than spelt.`,
      "Starter (conflicted copy).md": `${STARTER} Chill it during holidays.`.replace(
        "Feed it",
        "Give it",
      ),
    },
  ],
  [
    "a checklist and its copy",
    { "Packing.md": "- [ ] Passport", "Packing 1.md": "- [ ] Passport" },
  ],
  [
    "two accounts that open with their subject and one verb",
    {
      "Physics/Viscosity.md":
        "Viscosity measures how strongly a fluid resists flow.\n\nHoney has plenty, and warming lowers it.",
      "Inbox/Viscosity.md":
        "Viscosity measures the resistance of a fluid to flow.\n\nIts unit is the pascal second.",
    },
  ],
];

describe.each(SETTINGS)("%s", (_, vaultOf) => {
  test.each(ONE_TEMPLATE)("not locked: %s", async (_, files) => {
    const embedding = wordEmbedding();
    expect(await lockedIn(vaultOf(files))).toEqual([]);
    expect(await lockedIn(vaultOf(files), { embedding: () => embedding })).toEqual([]);
  });

  test.each(REWORDED)("only suggested: %s", async (_, files) => {
    expect(await lockedIn(vaultOf(files))).toEqual([]);
    expect((await scanned(vaultOf(files))).pairs()).toHaveLength(1);
  });

  test.each(ONE_SUBJECT)("locked: %s", async (_, files) => {
    expect(await lockedIn(vaultOf(files))).toEqual([Object.keys(files).sort()]);
  });
});

test("namesakes that may be either are still suggested", async () => {
  for (const [, files] of ONE_TEMPLATE.slice(0, 4))
    expect((await scanned(files)).pairs()).toHaveLength(1);
});

test.each([3, 5, 200])("of %i clients' pages, only a copied one is locked", async (count) => {
  const pageOf = (at: number) => `${ROUTINE}\n\nInvoice ${1000 + at} covers ${7000 + at} euros.`;
  const pages = Array.from({ length: count }, (_, at) => [`Clients/c${at}/Kickoff.md`, pageOf(at)]);
  expect(await lockedIn({ ...Object.fromEntries(pages), "Inbox/Kickoff.md": pageOf(1) })).toEqual([
    ["Clients/c1/Kickoff.md", "Inbox/Kickoff.md"],
  ]);
});
