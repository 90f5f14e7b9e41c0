import { isDeepStrictEqual } from "node:util";
import { FleetError } from "@muster/api/fleet";
import { readTls, type TlsFiles, type TlsMaterial } from "@muster/api/server";
import type { Logger } from "../logger.js";

export interface Certificates {
  /** The same object until the files change. */
  readonly current: TlsMaterial;
  readonly listeners: Set<(previous: TlsMaterial) => void>;
  close(): void;
}

/**
 * Fails at once if the files are unusable; later, the last good ones stay in use. It polls and compares contents,
 * since a Secret volume changes by swapping a symbolic link higher up, of which a watch on the file hears nothing.
 */
export function watchCertificates(files: TlsFiles, logger?: Logger, everyMs = 1000): Certificates {
  let current = readTls(files);
  let complaint: string | undefined;
  const listeners: Certificates["listeners"] = new Set();

  function reload(): void {
    const previous = current;
    try {
      const read = readTls(files);
      complaint = undefined;
      if (isDeepStrictEqual(read, previous)) return;
      current = read;
    } catch (error) {
      const detail = FleetError.from(error).message;
      if (detail !== complaint) logger?.warn({ detail }, "keeping the previous certificates");
      complaint = detail;
      return;
    }
    for (const listener of listeners) listener(previous);
    logger?.info({}, "certificates reloaded");
  }

  const timer = setInterval(reload, everyMs).unref();
  return {
    get current() {
      return current;
    },
    listeners,
    close: () => clearInterval(timer),
  };
}
