import { FleetError, type PageUpdate } from "@muster/api/fleet";
import { batch, computed, signal } from "@preact/signals";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { FleetCache } from "./model/cache.js";
import { describe, Refusal, request, token } from "./server.js";

export type Link =
  | { readonly type: "connecting" | "live" | "silent" }
  | { readonly type: "lost"; readonly why: string }
  | { readonly type: "refused"; readonly why: string; readonly takesTokens: boolean };

/** The server speaks every second. */
const silentAfterMs = 5000;
const giveUpAfterMs = 20_000;
const retryMs = 2000;

export const link = signal<Link>({ type: "connecting" });
export const isLive = computed(() => link.value.type === "live");
/** The last complete state. The cache changes in place, and the wrapper tells when. */
export const fleet = signal<{ readonly cache: FleetCache } | undefined>(undefined);
/** The server's time when it last said that the cache was current. */
export const now = signal(0);

/** Who is signed in. Empty where nobody is asked. */
export const user = signal("");

let attempt: AbortController | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;

export function disconnect(): void {
  attempt?.abort();
  attempt = undefined;
  clearTimeout(retry);
  link.value = { type: "connecting" };
}

export function connect(): void {
  disconnect();
  void keepFollowing();
}

async function keepFollowing(): Promise<void> {
  const own = (attempt = new AbortController());
  const error = await follow(own).catch((thrown: unknown) => thrown);
  if (attempt !== own) return;
  own.abort();
  const why = describe(error);
  const code = error instanceof FleetError ? error.code : undefined;
  const isUnknown = error instanceof Refusal ? error.status === 401 : code === "unauthenticated";
  const isRefused = isUnknown || code === "permission-denied";
  const takesTokens = isUnknown && (error instanceof Refusal ? error.takesTokens : token.peek() !== "");
  batch(() => {
    // Whoever has lost the right to see the fleet does not keep a copy.
    if (isRefused) fleet.value = undefined;
    link.value = isRefused ? { type: "refused", why, takesTokens } : { type: "lost", why };
  });
  // Rights may be granted at any time, but the same credentials will not become good.
  if (isUnknown) return;
  retry = setTimeout(() => void keepFollowing(), retryMs * (0.5 + Math.random()));
}

/** Builds a new cache before showing it, so that nothing of an earlier connection passes for current. */
async function follow(own: AbortController): Promise<never> {
  const cache = new FleetCache(fleet.peek()?.cache);
  let isComplete = false;
  let heardAt = Date.now();
  // By the wall clock, which unlike a timer runs on while the machine sleeps.
  const watchdog = setInterval(() => {
    const silence = Date.now() - heardAt;
    if (silence > giveUpAfterMs) own.abort(new Error("Muster does not answer"));
    else if (silence > silentAfterMs && link.value.type === "live") link.value = { type: "silent" };
  }, 250);

  try {
    const { body } = await request("events", own.signal);
    const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
    for (;;) {
      const event = (await events?.read())?.value;
      own.signal.throwIfAborted();
      if (!event) throw new Error("Muster closed the connection");
      if (event.event === "failure") {
        const { code, message } = JSON.parse(event.data) as Pick<FleetError, "code" | "message">;
        throw new FleetError(code, message);
      }
      heardAt = Date.now();
      const update = JSON.parse(event.data) as PageUpdate;
      if (update.user !== undefined) user.value = update.user;
      const hasChanged = cache.apply(update);
      isComplete ||= update.complete === true;
      if (!isComplete) continue;
      batch(() => {
        if (hasChanged || update.complete) fleet.value = { cache };
        if (link.value.type !== "live") link.value = { type: "live" };
        now.value = update.now;
      });
    }
  } finally {
    clearInterval(watchdog);
  }
}
