/** A part of a file's text, and where in it the part starts. */
export interface Span {
  readonly text: string;
  readonly offset: number;
}

export interface Parsed {
  readonly value: unknown;
  readonly offset: number;
  /** For a list, where each item starts, as far as that is known. */
  readonly itemOffsets?: readonly number[];
}
