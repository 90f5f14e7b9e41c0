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

const unitMs = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 } as const;

/** Milliseconds, from `90s` or `1h30m` as Go writes them. Undefined for any other text. */
export function parseDuration(text: string): number | undefined {
  const parts = [...text.matchAll(/(\d+(?:\.\d+)?)(ms|h|m|s)/gy)];
  if (text !== "0" && (text === "" || parts.map(([part]) => part).join("") !== text)) return undefined;
  return Math.ceil(
    parts.reduce((sum, [, amount, unit]) => sum + Number(amount) * unitMs[unit as keyof typeof unitMs], 0),
  );
}
