const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Without their first letter these spell nothing that follows a control character in any text. */
const UNMISTAKABLE = words(`
  acute aleph alpha amalg angle approx arccos arcsin arctan arg ast asymp
  backslash bar barwedge bbox bcancel because begin beta beth bf big bigcap bigcirc bigcup bigg
  biggl biggr bigl bigm bigodot bigoplus bigotimes bigr bigsqcup bigstar biguplus bigvee bigwedge
  binom blacksquare blacktriangle bm bmod bold boldsymbol bot bowtie boxdot boxed boxminus boxplus
  boxtimes bra brace brack braket breve bullet
  emph emptyset enspace epsilon eqref equiv
  fbox fcolorbox flat footnote footnotesize forall frac frak frown
  nabla natural ncong nearrow newcommand newline ngeq ngtr nleftarrow nleq nolimits nonumber
  normalsize notag notin nprec nrightarrow nRightarrow nsubset nsubseteq nsucc nsupseteq nvdash nwarrow
  rangle rbrace rbrack rceil renewcommand rfloor rgroup rho right rightarrow rightharpoondown
  rightharpoonup rightleftarrows rightleftharpoons rightsquigarrow rlap rtimes rvert rVert
  tanh tbinom textbf textcolor textit textnormal textrm textsf textstyle textsubscript
  textsuperscript texttt tfrac therefore theta thickapprox thicksim thinspace tilde times triangle
  triangledown triangleleft triangleq triangleright twoheadrightarrow
  varepsilon varnothing varphi varpi varrho varsigma vartheta vdash vdots vec vee vert
`);

/** What is left of these could open a line of prose or code, though hardly one of math. */
const UNMISTAKABLE_IN_MATH = words("ell end eta exists exp neg neq not ref tag tau text tiny");

/** What is left of these could open a line of math too: `\nu` is a line break and "u". */
const AMBIGUOUS = words("ne nexists ni nless nmid norm nparallel nsim nu rm tan to top tr tt");

export type Certainty = "anywhere" | "in-math" | "ambiguous";

/** Where a control character and the rest of this command's name can only be that command. Null if it is none. */
export function certaintyOf(command: string): Certainty | null {
  if (UNMISTAKABLE.has(command)) return "anywhere";
  if (UNMISTAKABLE_IN_MATH.has(command)) return "in-math";
  return AMBIGUOUS.has(command) ? "ambiguous" : null;
}

/** The commands whose backslash JSON reads as a line break. */
export const LINE_BREAK_COMMANDS = [...UNMISTAKABLE, ...UNMISTAKABLE_IN_MATH, ...AMBIGUOUS].filter(
  (command) => command.startsWith("n"),
);
