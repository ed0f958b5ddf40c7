import { expect, test } from "vitest";
import { displayNameOf, goesBy, isSameName } from "../../../src/core/notes/concept-names";
import { NoteIndex } from "../../../src/core/notes/note-index";

const note = (name: string, title = "", aliases: string[] = []) => ({
  ...{ path: `${name}.md`, name, title, aliases },
  ...{ tags: [], parents: [], node: null, fault: null },
});

function indexOf(...notes: ReturnType<typeof note>[]) {
  const index = new NoteIndex(() => false);
  for (const entry of notes) index.put(entry);
  return (name: string) =>
    index.namedInAnyCase(name).flatMap((entry) => (goesBy(entry, name) ? entry.name : []));
}

test.each([
  ["reinforcement-learning", "Reinforcement learning"],
  ["q_learning", "Q-Learning"],
  ["Cauchy–Schwarz", "cauchy schwarz"],
  ["sarsa", "SARSA"],
  ["rnn", "RNN"],
  ["Heat", "HEAT"],
  ["c++-templates", "C++ templates"],
  ["mercury-(planet)", "Mercury (planet)"],
  ["强化-学习", "强化学习"],
])("%s is %s", (a, b) => expect(isSameName(a, b)).toBe(true));

test.each([
  ["Co", "CO"],
  ["mAP", "MAP"],
  ["C", "C++"],
  ["C", "C#"],
  ["C++", "C#"],
  ["Cl", "Cl-"],
  ["1", "-1"],
  ["init", "__init__"],
  ["Network", "Networks"],
])("%s is not %s", (a, b) => expect(isSameName(a, b)).toBe(false));

test("a note is found by file name, then title, then alias", () => {
  const named = indexOf(note("a", "", ["Q learning"]), note("b", "Q-Learning"), note("q-learning"));
  expect(named("q learning")).toEqual(["q-learning", "b", "a"]);
});

test("a title says which capitals a lower-case file name stands for", () => {
  const named = indexOf(note("co", "Co"), note("Carbon monoxide", "", ["CO"]));
  expect([named("Co"), named("CO")]).toEqual([["co"], ["Carbon monoxide"]]);
  expect(named("co")).toEqual(["co", "Carbon monoxide"]);
});

test.each([
  [note("sarsa", "SARSA", ["sarsa"]), "SARSA"],
  [note("TCP／IP", "", ["Internet", "TCP/IP"]), "TCP/IP"],
  [note("flow-state", "", ["Flow", "Flow state"]), "Flow state"],
  [note("Q-learning", "", ["q learning"]), "Q-learning"],
])("the name to show of %o is %s", (entry, name) => expect(displayNameOf(entry)).toBe(name));
