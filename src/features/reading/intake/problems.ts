import type { RedirectRefusal } from "../../../core/ports/redirects";

declare module "../../../core/ports/problem" {
  interface ProblemKinds {
    "source-not-found": { name: string };
    "source-kind-unknown": { name: string };
    "source-without-text": { name: string };
    /** It states no encoding that is known, and is not UTF-8. */
    "source-encoding": { name: string };
    /** No link can reach the file, so nothing could cite it, or be kept as private as it is. */
    "source-unlinkable": { name: string };
    "source-too-large": { name: string; limitBytes: number };
    /** It came with its folder, and a withheld note links to it. */
    "source-needs-naming": { name: string };
    "folder-without-sources": { name: string };
    /** It is no http(s) address, or holds a password, so it is not quoted. */
    "source-address": NoFacts;
    "page-unreachable": { name: string; detail: string };
    "page-error": { name: string; status: number };
    "page-redirect": { name: string; reason: RedirectRefusal };
    /** It asks to sign in, or to prove that a person is there. */
    "page-walled": { name: string };
    "page-without-article": { name: string };
    /** Another file has come to be where the source was to be saved. */
    "source-place-taken": { path: string };
  }
}
