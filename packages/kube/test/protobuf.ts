import { eachValue } from "@muster/predicates";
import type { Message } from "../src/protobuf/schema.js";

/** The selection of every field of a schema. */
export function allOf(message: Message): object {
  const fields = Object.entries(message).flatMap(([key, [, type, many]]) => {
    const one = typeof type === "string" ? (type.startsWith("string") ? String : true) : allOf(type);
    return key === "..." ? Object.entries(one) : [[key, many === "list" ? [one] : many ? eachValue(one) : one]];
  });
  return Object.fromEntries(fields);
}

const varint = (value: number): number[] => (value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...varint(value >> 7)]);
const integer = (number: number, value: number) => Buffer.from([...varint(number << 3), ...varint(value)]);

export function field(number: number, ...parts: (Buffer | string)[]) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from([...varint((number << 3) | 2), ...varint(body.length)]), body]);
}

/** Booleans and times are given as numbers, and inlined fields under `...`. */
export function encode(message: Message, values: object): Buffer {
  const fields = Object.entries(message).flatMap(([key, [number, type, many]]) => {
    const value = (values as Record<string, unknown>)[key];
    if (value === undefined) return [];
    if (!many) return encodeOne(number, type, value);
    return Object.entries(value as object).flatMap(([name, item]) => {
      if (item === undefined) return [];
      return many === "list" ? encodeOne(number, type, item) : field(number, field(1, name), encodeOne(2, type, item));
    });
  });
  return Buffer.concat(fields);
}

function encodeOne(number: number, type: Message[string][1], value: unknown) {
  if (typeof type !== "string") return field(number, encode(type, value as object));
  if (typeof value === "string") return field(number, type === "quantity" ? field(1, value) : value);
  if (!/time/i.test(type)) return integer(number, value as number);
  return value === 0 ? field(number) : field(number, integer(1, value as number));
}
