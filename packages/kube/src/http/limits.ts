import { getHeapStatistics } from "node:v8";

const megabyte = 1 << 20;

/**
 * What is decoded in one step. A worker that fills its heap little by little dies alone, but one that overshoots it
 * within a single `JSON.parse` aborts the process. etcd stores no object over 1.5 MB by default.
 */
export const maxDecodedBytes: number =
  Math.min(32, Math.max(2, Math.floor(getHeapStatistics().heap_size_limit / 16 / megabyte))) * megabyte;

export function checkDecodable(what: string, bytes: number): void {
  if (bytes > maxDecodedBytes) throw new Error(`${what} is larger than ${maxDecodedBytes / megabyte} MB`);
}
