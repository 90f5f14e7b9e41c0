/** kubectl reads `-n=serving` as `-n serving`. Commander would look for the namespace `=serving`, and find it empty. */
export function withShortFlagsSplit(argv: readonly string[]): string[] {
  return argv.flatMap((word) => (/^-[flno]=/.test(word) ? [word.slice(0, 2), word.slice(3)] : [word]));
}
