import { entry } from "@muster/predicates";
import { longList } from "./long-lists.js";

/** A word at either end may be part of a longer one in a text that holds the sentence. */
function innerWordsOf(sentence: string): string[] {
  return sentence.split(/\W+/).slice(1, -1);
}

/** Returns the function that finds those of the sentences that a text holds. Of many, it tries only the likely ones. */
export function sentenceFinder(sentences: readonly string[]): (text: string) => string[] {
  if (sentences.length < longList) return (text) => sentences.filter((sentence) => text.includes(sentence));
  const counts = new Map<string, number>();
  for (const word of sentences.flatMap(innerWordsOf)) counts.set(word, (counts.get(word) ?? 0) + 1);
  const countOf = (word: string): number => counts.get(word) ?? Infinity;
  const byRarestWord = new Map<string, string[]>();
  for (const sentence of sentences) {
    const rarest = innerWordsOf(sentence).reduce((best, word) => (countOf(word) < countOf(best) ? word : best), "");
    entry(byRarestWord, rarest, () => []).push(sentence);
  }
  return (text) =>
    ["", ...new Set(text.match(/\w+/g))]
      .flatMap((word) => byRarestWord.get(word) ?? [])
      .filter((sentence) => text.includes(sentence));
}
