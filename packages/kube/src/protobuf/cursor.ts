/** The bytes are not the message that they should be. */
export class WireError extends Error {
  override readonly name = "WireError";

  constructor() {
    super("its answer is not well-formed protobuf");
  }
}

export function mix(hash: number, more: number): number {
  const mixed = Math.imul(hash ^ more, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

let cursors = 0;

/** A place in protobuf's wire format. Each field is a tag, which holds its number and wire type, and then a value. */
export class Cursor {
  readonly bytes: Buffer;
  readonly id = ++cursors;
  at = 0;
  readonly #words: DataView;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    this.#words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Whether the bytes from here on are those from `earlier` on. */
  repeats(earlier: number, length: number): boolean {
    const { at, bytes } = this;
    const words = this.#words;
    let done = 0;
    for (; done + 4 <= length; done += 4) {
      if (words.getInt32(at + done, true) !== words.getInt32(earlier + done, true)) return false;
    }
    for (; done < length; done++) if (bytes[at + done] !== bytes[earlier + done]) return false;
    return true;
  }

  hash(start: number, end: number): number {
    let hash = end - start;
    let at = start;
    for (; at + 4 <= end; at += 4) hash = mix(hash, this.#words.getInt32(at, true));
    for (; at < end; at++) hash = mix(hash, this.bytes[at] ?? 0);
    return hash;
  }

  /** For tags and lengths, which are nearly always one byte. */
  size(): number {
    const first = this.#byte();
    if (first < 0x80) return first;
    let value = first & 0x7f;
    for (let shift = 7; shift < 28; shift += 7) {
      const byte = this.#byte();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw new WireError();
  }

  /** Signed, 64 bits, rounded as `JSON.parse` would. */
  integer(): number {
    const start = this.at;
    let value = 0;
    for (let weight = 1; weight < 2 ** 49; weight *= 0x80) {
      const byte = this.#byte();
      value += (byte & 0x7f) * weight;
      if (byte < 0x80) return value;
    }
    this.at = start;
    let big = 0n;
    for (let shift = 0n; shift < 70n; shift += 7n) {
      const byte = this.#byte();
      big |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return Number(BigInt.asIntN(64, big));
    }
    throw new WireError();
  }

  /** Steps into a string or message that lies before `limit`, and gives its end. */
  enter(limit: number): number {
    const end = this.size() + this.at;
    if (end > limit) throw new WireError();
    return end;
  }

  skip(tag: number, limit: number): void {
    const wireType = tag & 7;
    if (wireType === 2) this.at = this.enter(limit);
    else if (wireType === 0) this.integer();
    else if (wireType === 1) this.at += 8;
    else if (wireType === 5) this.at += 4;
    else throw new WireError();
  }

  /** Moves on to the value of the next field with this tag, if there is one before `end`. */
  seek(tag: number, end: number): boolean {
    while (this.at < end) {
      const found = this.size();
      if (found === tag) return true;
      this.skip(found, end);
    }
    return false;
  }

  /** Steps into a string or message field that must come before `end`, and gives its end. */
  descend(field: number, end: number): number {
    if (!this.seek(delimitedTag(field), end)) throw new WireError();
    return this.enter(end);
  }

  /** Reads the next string field with this number. An absent one is empty. */
  text(field: number, limit: number): string {
    if (!this.seek(delimitedTag(field), limit)) return "";
    const end = this.enter(limit);
    const text = this.bytes.toString("utf8", this.at, end);
    this.at = end;
    return text;
  }

  /** Steps into the first field of a message: a map's key, or a condition's type. An absent one is empty. */
  enterFirst(end: number): number {
    return this.seek(delimitedTag(1), end) ? this.enter(end) : end;
  }

  /** Which of these that first field spells, without moving. */
  nameAmong<Named extends { readonly bytes: Buffer }>(names: readonly Named[], end: number): Named | undefined {
    const start = this.at;
    const length = this.enterFirst(end) - this.at;
    const { at, bytes } = this;
    this.at = start;
    for (const named of names) {
      let same = named.bytes.length === length;
      for (let done = 0; same && done < length; done++) same = named.bytes[done] === bytes[at + done];
      if (same) return named;
    }
    return undefined;
  }

  /** Moves on to the next field's value only if it has this tag. */
  takes(tag: number, limit: number): boolean {
    const { at } = this;
    if (at < limit && this.size() === tag) return true;
    this.at = at;
    return false;
  }

  /** Without moving. The entries of a list or map are `many` fields with the same tag, one after the other. */
  endOfField(tag: number, limit: number, many: boolean): number {
    const start = this.at;
    let end: number;
    do this.at = end = this.enter(limit);
    while (many && this.takes(tag, limit));
    this.at = start;
    return end;
  }

  /** Whether these bytes are that text. Only ASCII can be: a byte of a longer character may equal another character. */
  spells(text: string, start: number, end: number): boolean {
    if (text.length !== end - start) return false;
    const { bytes } = this;
    let all = 0;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at - start);
      if (code !== bytes[at]) return false;
      all |= code;
    }
    return all < 0x80;
  }

  #byte(): number {
    const byte = this.bytes[this.at++];
    if (byte === undefined) throw new WireError();
    return byte;
  }
}

export function delimitedTag(field: number): number {
  return (field << 3) | 2;
}

export function integerTag(field: number): number {
  return field << 3;
}
