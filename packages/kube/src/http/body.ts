import { createGunzip } from "node:zlib";
import type { HttpResponse } from "./link.js";

const megabyte = 1 << 20;
const maxBodyBytes = 256 * megabyte;
/** etcd stores no object over 1.5 MB by default. */
const maxEventBytes = 32 * megabyte;

/** A whole answer as it came, which may be compressed. */
export interface Received extends Omit<HttpResponse, "body"> {
  readonly bytes: Buffer;
}

export async function receive({ body, ...head }: HttpResponse): Promise<Received> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > maxBodyBytes) throw answerTooLarge();
    chunks.push(chunk);
  }
  return { ...head, bytes: Buffer.concat(chunks, size) };
}

/** Where answers are unpacked. A new buffer for each page would bring on a full collection every few dozen pages. */
const spareRooms: Buffer[] = [];
const mostSpare = { rooms: 4, bytes: 16 * megabyte };

/** The bytes that `use` is given are overwritten once it is done. */
export async function unpack<T>({ headers, bytes }: Received, use: (bytes: Buffer) => T | Promise<T>): Promise<T> {
  if (headers["content-encoding"] !== "gzip" || bytes.length === 0) return use(bytes);
  let room = spareRooms.pop() ?? Buffer.allocUnsafeSlow(megabyte);
  let size = 0;
  try {
    for await (const chunk of createGunzip({ chunkSize: megabyte / 4 }).end(bytes) as AsyncIterable<Buffer>) {
      const needed = size + chunk.length;
      if (needed > maxBodyBytes) throw answerTooLarge();
      if (needed > room.length) room = Buffer.concat([room], 2 * room.length);
      size += chunk.copy(room, size);
    }
    return await use(room.subarray(0, size));
  } finally {
    if (spareRooms.length < mostSpare.rooms && room.length <= mostSpare.bytes) spareRooms.push(room);
  }
}

function answerTooLarge(): Error {
  return new Error(`an answer is larger than ${maxBodyBytes / megabyte} MB`);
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
    if (size > maxEventBytes) throw eventTooLarge();
  }
}

/** Each frame follows its length in four bytes. An unfinished last frame is dropped. */
export async function* readFrames(body: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let unfinished: Buffer[] = [];
  let size = 0;
  let needed = 4;
  for await (const chunk of body) {
    unfinished.push(chunk);
    size += chunk.length;
    if (size < needed) continue;
    const bytes = unfinished.length === 1 ? chunk : Buffer.concat(unfinished, size);
    let start = 0;
    for (;;) {
      needed = size - start < 4 ? 4 : 4 + bytes.readUInt32BE(start);
      if (needed > maxEventBytes) throw eventTooLarge();
      if (size - start < needed) break;
      yield bytes.subarray(start + 4, start + needed);
      start += needed;
    }
    size -= start;
    unfinished = size === 0 ? [] : [bytes.subarray(start)];
  }
}

function eventTooLarge(): Error {
  return new Error(`a watch event is larger than ${maxEventBytes / megabyte} MB`);
}
