/** Filled in by the bundler. */
declare const MUSTER_VERSION: string;

export const version: string = MUSTER_VERSION;
