import { counter, optional, unlessHealthy } from "@muster/predicates";
import type { Selected } from "@muster/predicates";

const termination = optional({
  reason: String,
  exitCode: counter,
  message: String,
  startedAt: unlessHealthy(String),
  finishedAt: unlessHealthy(String),
});

export const containerStatusFields = {
  name: String,
  image: String,
  ready: Boolean,
  started: Boolean,
  restartCount: counter,
  state: {
    waiting: optional({ reason: String, message: String }),
    running: optional({ startedAt: unlessHealthy(String) }),
    terminated: termination,
  },
  lastState: { terminated: termination },
} as const;

export type ContainerStatus = Selected<typeof containerStatusFields>;
export type Termination = NonNullable<Selected<typeof termination>>;
