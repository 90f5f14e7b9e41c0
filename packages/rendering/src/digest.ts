import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils";

/** Tells one rendering of an object from another. The order of its keys counts. */
export function digestOf(manifest: object): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(manifest)))).slice(0, 20);
}
