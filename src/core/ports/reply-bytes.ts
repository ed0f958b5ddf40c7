import { ProblemError } from "./problem";

/** Gathers the body of a reply as it comes. */
export class ReplyBytes {
  private readonly chunks: Uint8Array[] = [];
  private length = 0;

  constructor(private readonly limitBytes: number) {}

  /** Throws once the body is past its limit. */
  add(chunk: Uint8Array): this {
    const { limitBytes } = this;
    this.length += chunk.length;
    if (this.length > limitBytes) throw new ProblemError({ code: "reply-too-large", limitBytes });
    this.chunks.push(chunk);
    return this;
  }

  joined(): Uint8Array<ArrayBuffer> {
    const whole = new Uint8Array(this.length);
    let at = 0;
    for (const chunk of this.chunks) {
      whole.set(chunk, at);
      at += chunk.length;
    }
    return whole;
  }
}
