import type { QueryOptions } from "../options.js";

export interface WaitOptions extends QueryOptions {
  readonly manifests?: readonly string[];
  readonly ignoreField?: readonly string[];
  readonly selector?: string;
  readonly stableFor?: number;
  readonly timeout: number;
  readonly failFast?: boolean;
  readonly failAfter: number;
  readonly minGeneration?: number;
}
