import { distance } from "fastest-levenshtein";

const mostSuggestions = 3;
/** No Kubernetes name is longer. */
const longestName = 253;

/** `; did you mean a or b?`, or nothing if no candidate comes near. Each has the spellings to compare, and a label. */
export function didYouMean(
  typed: string,
  candidates: Iterable<{ readonly spellings: readonly string[]; readonly label: string }>,
): string {
  const wanted = typed.toLowerCase().slice(0, longestName);
  const tolerance = Math.max(1, Math.min(4, Math.round(wanted.length / 3)));
  const gap = (spelling: string): number =>
    Math.min(
      distance(wanted, spelling.toLowerCase()),
      wanted.length > 2 && spelling.toLowerCase().includes(wanted) ? tolerance : Infinity,
    );
  const near = [...candidates]
    .map(({ spellings, label }) => ({ label, gap: Math.min(...spellings.map(gap)) }))
    .filter((candidate) => candidate.gap <= tolerance)
    .sort((a, b) => a.gap - b.gap || (a.label < b.label ? -1 : 1));
  const labels = [...new Set(near.map(({ label }) => label))].slice(0, mostSuggestions);
  return labels.length === 0 ? "" : `; did you mean ${labels.join(" or ")}?`;
}
