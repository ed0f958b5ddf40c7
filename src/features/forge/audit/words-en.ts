import { grouped } from "../../../core/expression/figures";
import type { RuleWords } from "./finding";

// prettier-ignore
export const ruleWordsEn: RuleWords = {
  passed: (tokens, turns) => `Every run halts, within ${grouped(tokens)} tokens and ${turns} turn${turns === 1 ? "" : "s"}.`,
  rejected: (count) => `${count} fault${count === 1 ? "" : "s"} must be fixed before it may run.`,
  rules: {
    "invalid-draft": ({ place, detail }) => `It is not a valid workflow. Correct ${place}: ${detail}.`,
    "unknown-step": ({ step }) => `"${step}" is named where a step is expected, and is none. Correct or remove it.`,
    "repeated-step": ({ step }) => `The id "${step}" is taken. Give each step its own.`,
    "missing-budget": ({ budget }) => `A budget is missing. Set budgets.${budget}.`,
    "worst-case": ({ budget, worst, limit }) => `The worst case takes ${grouped(worst)} of budgets.${budget}, which is ${grouped(limit)}. Use fewer retries or smaller steps, or raise it.`,
    "over-requirement": ({ tokens, limit }) => `The budget of ${grouped(tokens)} tokens is above the ${grouped(limit)} that were allowed. Lower it.`,
    "context-growth": ({ step, needed, limit }) => `With the outputs before it, "${step}" needs ${grouped(needed)} tokens and has ${grouped(limit)}. Name fewer inputs, or raise its budget.`,
    "heavy-model": ({ step, model }) => `"${step}" gives only flags or numbers, yet uses the costly ${model}. Use the default model.`,
    "unknown-model": ({ step, model }) => `"${step}" uses "${model}", which is not one of your providers. Use default, cheap or a provider's id.`,
    "unbounded-cycle": ({ steps }) => `The loop through ${steps} has no bound. Give the edge that leads back max_retries.`,
    "tangled-loops": () => "The loops allow too many combinations of retries to bound. Lower max_retries, or remove a loop.",
    "no-stop": ({ stop }) => `Nothing says how a run stops on ${stop}. Add a stop condition for it.`,
    unreachable: ({ step }) => `No edge leads from START to "${step}". Connect or remove it.`,
    "dead-end": ({ step }) => `No edge leads from "${step}" to END. Add one.`,
    preempted: ({ step, target }) => `A stop condition ends the run before "${step}" can lead to "${target}". Stop on "end" instead.`,
    undecidable: ({ step, field }) => `"${step}" depends on ${field}, which may have no value yet. Use an output of a step that always comes before it.`,
    "ambiguous-edges": ({ step }) => `Two edges leave "${step}" on the same terms. Give them different conditions.`,
    uncovered: ({ step }) => `Some answers of "${step}" match no edge. Cover the other values, or add an edge with no condition.`,
    "beyond-grant": ({ step, tool }) => `"${step}" uses ${tool}, which its capabilities do not grant. Grant or remove it.`,
    "beyond-requirement": ({ step, tool }) => `"${step}" uses ${tool}, which the job does not call for. Remove it.`,
    "unguarded-write": ({ step, writer }) => `Outside text read by "${step}" reaches the proposals of "${writer}" unchecked. Put a step between them whose yes or no decides.`,
    "blank-role": ({ step }) => `"${step}" lacks a role or a prompt. Say what it does.`,
    "shared-role": ({ step, other }) => `"${step}" has the same role as "${other}". Join them, or tell them apart.`,
    "judges-itself": ({ step }) => `"${step}" both proposes and judges. Let another step judge.`,
    "unknown-field": ({ field }) => `${field} is no step's output. Declare it, or correct the name.`,
    "mismatched-type": ({ field, type }) => `${field} is a ${type}, which does not suit how it is used. Change the type or the condition.`,
    "anti-pattern": ({ fix, seen }) => `This design has failed in ${seen} rehearsal${seen === 1 ? "" : "s"}. ${fix}`,
  },
};
