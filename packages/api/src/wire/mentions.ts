// The wire has an empty list where the model has no field.
import type { Mention } from "../fleet/index.js";

interface Mentioning {
  readonly mentions?: readonly Mention[];
}

export function encodeMentions<T extends Mentioning>(item: T): T & Required<Mentioning> {
  return { ...item, mentions: item.mentions ?? [] };
}

export function decodeMentions<T extends Required<Mentioning>>({
  mentions,
  ...item
}: T): Omit<T, "mentions"> & Mentioning {
  return mentions.length > 0 ? { ...item, mentions } : item;
}
