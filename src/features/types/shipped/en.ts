const HELP = `%%
The opening says what the type is. Each heading is a section, and its text tells the model what to write there.
Plain text asks for prose, "- " for a list, and "1. " for steps. "- **Term**: …" asks for items that each begin with one.
"- [[Entity]] …" asks for child notes of that type. Comments such as this one are never sent.
%%`;

export const en = {
  help: HELP,
  blank: `%% Replace this line with one sentence on what belongs to this type. The model tells the types apart by it. %%

## Definition
What it is and what marks it out, in one or two sentences.

## Key points
- What a newcomer most needs to know about it, one sentence each, at most five.
`,
  shipped: {
    Person: {
      name: "Person",
      body: `A real, individual human being, living or dead, such as Marie Curie.

## Definition
Who this is and what they are known for, in one or two sentences that begin with their name. Give their years if you are sure of them.

## Life
The few events that explain their work: origin, training, posts and turning points, in order and with years, in one short paragraph. Keep to the public record, and say nothing of a living person's private life.

## Contributions
- **The contribution**: one or two sentences on what they did, when, and what was new in it. Credit those who shared in it. At most five, the greatest first.

## Ideas
- [[Theory]] Theories that they proposed or decisively shaped, each under its established name. At most four, and none if there are none.

## Influences
- **A person or school**: one sentence on what passed between them, and in which direction. At most four, and only those that are well documented.

## Disputes
- Where their work or conduct is seriously contested, or a popular story about them is false, one sentence each. Say who holds which view. None if you know of none.

## Legacy
What is different today because of them, in two or three sentences, without praise.
`,
    },
    Work: {
      name: "Work",
      body: `One particular paper, book or report, known by its title, such as On the Origin of Species. The idea that a work presents is not a Work.

## Definition
What kind of work this is, who wrote it, in which year, and what it is about, in one or two sentences that begin with its title. Leave out any detail that you are not sure of. If you do not know this very work, say so here and in each section, and guess nothing from its title.

## Question
The problem that it takes up, and what was believed or done before it, in two or three sentences.

## Main claims
- What it asserts, one sentence each, stated as the authors' claims and not as facts. At most five, the central one first.

## Evidence
How it supports those claims: the argument, data or experiments, in one short paragraph. Give a figure only if you are sure of it.

## Theories
- [[Theory]] Theories that it introduces or puts to the test, each under its established name. At most four, and none if there are none.

## Limits
- What it assumes, leaves open or got wrong, one sentence each. Tell what its authors admit from what others found later. At most four.

## Influence
What it changed and how it stands today, in two or three sentences.
`,
    },
    Method: {
      name: "Method",
      body: `An algorithm, technique or procedure that people designed, and follow step by step to reach a goal, such as gradient descent or titration. A process that happens by itself is not a Method.

## Definition
What it takes, what it gives and the idea that makes it work, in one or two sentences that begin with its name.

## When to use it
- The problems that it suits and what it assumes of them, one sentence each. At most four.

## Equations
Its defining equations, each between $$ marks on lines of its own. Then say what every symbol means, and what each equation does. If it has none, state its governing rule in one sentence.

## Steps
1. **The step**: one or two sentences, exact enough to carry out, in the symbols of the equations. Include how to begin and when to stop. At most eight.

## Worked example
One small case with concrete values, taken through the steps so that a reader can check every result by hand. Show the working, and check the arithmetic.

## Pitfalls
- How it fails or is misused, and the remedy, one sentence each. Include its cost where that matters. At most four.

## Related methods
- [[Method]] Its closest variants and rivals, each with how it differs and when to prefer it. At most four.
`,
    },
  },
};
