// A watch's chunks end anywhere. These give a function for the chunks, which passes on each event once it is whole.

import { checkDecodable } from "./limits.js";

/** Splits before decoding, since a chunk may end inside a character. */
export function splitLines(onLine: (line: string) => void): (chunk: Buffer) => void {
  let unfinished: Buffer[] = [];
  let size = 0;
  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end !== -1; end = chunk.indexOf("\n", start)) {
      const tail = chunk.subarray(start, end);
      onLine((size === 0 ? tail : Buffer.concat([...unfinished, tail])).toString());
      [unfinished, size, start] = [[], 0, end + 1];
    }
    if (start < chunk.length) unfinished.push(chunk.subarray(start));
    size += chunk.length - start;
    checkDecodable("a watch event", size);
  };
}

/** Each frame follows its length in four bytes. */
export function splitFrames(onFrame: (frame: Buffer) => void): (chunk: Buffer) => void {
  let unfinished: Buffer[] = [];
  let size = 0;
  let needed = 4;
  return (chunk) => {
    unfinished.push(chunk);
    size += chunk.length;
    if (size < needed) return;
    const bytes = unfinished.length === 1 ? chunk : Buffer.concat(unfinished, size);
    let start = 0;
    for (;;) {
      needed = size - start < 4 ? 4 : 4 + bytes.readUInt32BE(start);
      checkDecodable("a watch event", needed);
      if (size - start < needed) break;
      onFrame(bytes.subarray(start + 4, start + needed));
      start += needed;
    }
    size -= start;
    unfinished = size === 0 ? [] : [bytes.subarray(start)];
  };
}
