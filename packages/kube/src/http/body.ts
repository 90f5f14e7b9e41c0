import { finished } from "node:stream";
import type { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { parseJson } from "../text/json.js";
import { checkDecodable } from "./limits.js";
import type { HttpResponse, TakeChunk } from "./link.js";

const megabyte = 1 << 20;
/** An answer is held outside the heap. */
const maxBodyBytes = 256 * megabyte;

/**
 * Pushes each chunk as it comes: a chain of async iterators costs a watch more than decoding its events does.
 * `failure` is asked at the end, with the stream's error if it had one.
 */
export function readBody(
  body: Readable,
  take: TakeChunk,
  failure: (cause?: Error) => Error | undefined,
): Promise<void> {
  return new Promise((resolve, reject) => {
    function onChunk(chunk: Buffer): void {
      try {
        const heldBack = take(chunk);
        if (!heldBack) return;
        body.pause();
        heldBack.then(() => body.resume(), giveUp);
      } catch (error) {
        giveUp(error as Error);
      }
    }
    function giveUp(error: Error): void {
      reject(error);
      body.off("data", onChunk).destroy();
    }
    finished(body.on("data", onChunk), { writable: false }, (cause) => {
      const error = failure(cause ?? undefined);
      if (error) giveUp(error);
      else resolve();
    });
  });
}

/** A whole answer as it came, which may be compressed. */
export interface Received extends Omit<HttpResponse, "read"> {
  readonly bytes: Buffer;
}

export async function receive({ read, ...head }: HttpResponse): Promise<Received> {
  const chunks: Buffer[] = [];
  let size = 0;
  await read((chunk): undefined => {
    size += chunk.length;
    if (size > maxBodyBytes) throw new BodyTooLargeError();
    chunks.push(chunk);
  });
  return { ...head, bytes: Buffer.concat(chunks, size) };
}

/** Where answers are unpacked. A new buffer for each page would bring on a full collection every few dozen pages. */
const bufferPool: Buffer[] = [];
const poolLimit = { buffers: 4, bytes: 16 * megabyte };

/** The bytes that `use` is given are overwritten once it is done. */
export async function unpack<T>({ headers, bytes }: Received, use: (bytes: Buffer) => T | Promise<T>): Promise<T> {
  if (headers["content-encoding"] !== "gzip" || bytes.length === 0) return use(bytes);
  let room = bufferPool.pop() ?? Buffer.allocUnsafeSlow(megabyte);
  let size = 0;
  try {
    for await (const chunk of createGunzip({ chunkSize: megabyte / 4 }).end(bytes) as AsyncIterable<Buffer>) {
      const needed = size + chunk.length;
      if (needed > maxBodyBytes) throw new BodyTooLargeError();
      if (needed > room.length) room = Buffer.concat([room], 2 * room.length);
      size += chunk.copy(room, size);
    }
    return await use(room.subarray(0, size));
  } finally {
    if (bufferPool.length < poolLimit.buffers && room.length <= poolLimit.bytes) bufferPool.push(room);
  }
}

/** Undefined for what is not JSON. */
export function jsonIn(bytes: Buffer): unknown {
  checkDecodable("an answer", bytes.length);
  return parseJson(bytes.toString());
}

export class BodyTooLargeError extends Error {
  constructor() {
    super(`an answer is larger than ${maxBodyBytes / megabyte} MB`);
  }
}
