export interface AlertSettings {
  /** Their URLs, which may hold a user and a password. */
  readonly alertmanagers: readonly string[];
  /** Holds a bearer token, and is read for each request. */
  readonly tokenFile?: string | undefined;
  readonly pageUrl?: string | undefined;
  /** How long a change must last to be told of: a new cause, its end, or another severity. */
  readonly forMs?: number | undefined;
  /** How long a workload may serve nothing while it starts. */
  readonly startingForMs?: number | undefined;
  /** The keys of the labels that statuses carry. */
  readonly statusLabels?: readonly string[] | undefined;
  readonly externalLabels?: Readonly<Record<string, string>> | undefined;
}

export interface Timings {
  readonly forMs: number;
  readonly startingForMs: number;
  /** How often the clusters are looked at. */
  readonly tickMs: number;
  /** How often an Alertmanager is told again what still holds, in case it has restarted. */
  readonly resendMs: number;
}

export function timingsOf({ forMs = 30_000, startingForMs = 900_000 }: Partial<AlertSettings>): Timings {
  const tickMs = Math.min(5000, forMs / 6);
  return { forMs, startingForMs, tickMs, resendMs: 12 * tickMs };
}
