/** What copying from a page or an editor leaves behind. The parser stumbles only later, and blames something else. */
const mistakes: readonly (readonly [RegExp, string])[] = [
  [/^```/m, "a Markdown fence; remove it"],
  [/^\/[/*]/m, "comments start with #"],
  [/^\t/m, "tab characters must not be used in indentation"],
  [/^ *(?:- )?(?:[\w./-]+:)?\u00A0/m, "a non-breaking space; replace it with a plain one"],
];

export function mistakeBefore(position: number, text: string): { at: number; problem: string } | undefined {
  return mistakes
    .map(([sign, problem]) => ({ at: text.search(sign), problem }))
    .find(({ at }) => at !== -1 && at <= position);
}
