import { finished } from "node:stream";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import { MessageChannel } from "node:worker_threads";
import { constants, gunzip } from "node:zlib";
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
  // Emptied, or they would live as long as the stream's listeners do.
  return { ...head, bytes: Buffer.concat(chunks.splice(0), size) };
}

/** Once `use` is done, neither its bytes nor the answer's can be read again. */
export async function unpack<T>({ headers, bytes }: Received, use: (bytes: Buffer) => T | Promise<T>): Promise<T> {
  const unpacked = headers["content-encoding"] === "gzip" && bytes.length > 0 ? await inflate(bytes) : bytes;
  try {
    return await use(unpacked);
  } finally {
    free(bytes);
    free(unpacked);
  }
}

async function inflate(packed: Buffer): Promise<Buffer> {
  // A gzip file ends with its size, so it can be unpacked in one piece. If that is wrong, it only takes more pieces.
  const size = packed.length < 4 ? 0 : packed.readUInt32LE(packed.length - 4);
  const chunkSize = Math.min(size, maxBodyBytes) + constants.Z_DEFAULT_CHUNK;
  return promisify(gunzip)(packed, { chunkSize, maxOutputLength: maxBodyBytes }).catch((error: unknown) => {
    throw (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE" ? new BodyTooLargeError() : error;
  });
}

const { port1: nowhere } = new MessageChannel();
nowhere.close();

/**
 * V8 collects its whole heap for each 64 MB of buffers that linger, which would make a fleet's sync quadratic.
 * A buffer that is sent to a closed port is freed at once; Node 20 has no `ArrayBuffer.transfer` to do that with.
 */
function free({ buffer }: Buffer): void {
  // Small ones share Node's pool.
  if (buffer.byteLength > Buffer.poolSize) nowhere.postMessage(undefined, [buffer as ArrayBuffer]);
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
