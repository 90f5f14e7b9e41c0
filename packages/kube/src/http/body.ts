import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import type { HttpResponse } from "./link.js";

const megabyte = 1 << 20;
const maxBodyBytes = 256 * megabyte;
/** etcd stores no object over 1.5 MB by default. */
const maxLineBytes = 32 * megabyte;

export async function readText({ headers, body }: HttpResponse): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBodyBytes) throw new Error(`an answer is larger than ${maxBodyBytes / megabyte} MB`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks, size);
  if (headers["content-encoding"] !== "gzip" || size === 0) return bytes.toString();
  return (await promisify(gunzip)(bytes, { maxOutputLength: maxBodyBytes, chunkSize: megabyte / 4 })).toString();
}

/** Splits before decoding, since a chunk may end inside a character. An unfinished last line is dropped. */
export async function* readLines(body: AsyncIterable<Buffer>): AsyncIterable<string> {
  let unfinished: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end !== -1; end = chunk.indexOf("\n", start)) {
      const tail = chunk.subarray(start, end);
      yield (size === 0 ? tail : Buffer.concat([...unfinished, tail])).toString();
      [unfinished, size, start] = [[], 0, end + 1];
    }
    if (start < chunk.length) unfinished.push(chunk.subarray(start));
    size += chunk.length - start;
    if (size > maxLineBytes) throw new Error(`a watch event is larger than ${maxLineBytes / megabyte} MB`);
  }
}
