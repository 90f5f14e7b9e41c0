/** Stated in docs/dumps.md. */
export const limits = {
  /** All of one cluster's files together. Just below the longest string that Node can hold. */
  megabytes: 500,
  /** One YAML document, or one item of a list. The parser needs some fifteen times as much memory. */
  yamlMegabytes: 32,
  /** What YAML aliases may add to one cluster's files. */
  aliasMegabytes: 10,
  depth: 200,
} as const;

export const megabyte = 1_000_000;

export const tooDeep = `values are nested deeper than the limit of ${limits.depth} levels`;
export const tooLarge = `the dump is larger than the limit of ${limits.megabytes} MB; dump fewer namespaces or kinds`;
