import fc from "fast-check";

/** Without quotes, kubectl or another YAML reader takes each of these for something else than a string. */
export const retyped = [
  ..."on On OFF y N yes no true False null Null ~ << = 2026-01-02 12:30".split(" "),
  ..."0o17 0O17 007 08 +1 -0b11 1_000 0X1f 1e3 1234e56 1.10 .5 5. .inf .nan".split(" "),
  "",
];

const syntax = [..."\n\n\r\t  :#-?,[]{}&*!|>'\"%@`\\".split(""), ": ", " #", "---", "...", "a", "b", "/", "e"];
const invisible = ["\0", "\u001b", "\u007f", "\u0085", "\u00a0", "\u2028", "\ufeff", "\uffff"];

/** Any Unicode text, but mostly made of what means something in YAML. */
export const awkwardText = fc.oneof(
  fc.constantFrom(...retyped),
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(...syntax, ...invisible, ...retyped) }),
  fc.string({ unit: fc.constantFrom(...syntax) }).map((rest) => `a${rest}`),
  fc.string({ unit: fc.constantFrom(..."0123456789_.+-eExob".split("")), maxLength: 6 }),
);
