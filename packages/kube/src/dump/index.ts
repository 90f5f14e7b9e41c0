export { findDumps, type DumpSpec } from "./find.js";
export { dumpToList, type Dump, type Listing, type LogExcerpt } from "./format.js";
export { openDump } from "./open.js";
export { readInOrder, readObjects, type DumpContents } from "./read.js";
