const units = [
  ["d", 86_400],
  ["h", 3600],
  ["m", 60],
  ["s", 1],
] as const;

/** `45s`, `12m`, `3h5m`: a second unit only while the first is small. */
export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const at = units.findIndex(([, size]) => seconds >= size);
  const [unit, size] = units[at] ?? units[3];
  const [nextUnit, nextSize] = (at >= 0 ? units[at + 1] : undefined) ?? ["", Infinity];
  const [whole, rest] = [Math.floor(seconds / size), Math.floor((seconds % size) / nextSize)];
  return `${whole}${unit}${whole < 10 && rest > 0 ? `${rest}${nextUnit}` : ""}`;
}
