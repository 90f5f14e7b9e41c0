/** All in milliseconds. */
export interface Timings {
  /** To connect, through any proxy and TLS. */
  readonly connect: number;
  /** A connection that stays silent this long, although pinged, is dead. */
  readonly silence: number;
  /** Without a byte of the answer to a request. */
  readonly request: number;
  /** The same for discovery; also the wait for each page of a kind's first list. */
  readonly firstAnswer: number;
  /** How long a kind still counts as in sync without a working watch. */
  readonly grace: number;
  /** A watch that ends sooner than this, without an event, did not work. */
  readonly settle: number;
  /** Between reads that prove the server's storage alive. Each may take up to twice this, within the next limit. */
  readonly heartbeat: number;
  /** From asking for the last such read that succeeded to giving up on the next. */
  readonly stale: number;
  /** How long that read may get nothing but 429s. API Priority and Fairness asks for waits of up to 32 s. */
  readonly throttled: number;
  /** A watch that is further behind is out of sync. It is measured three times in this period. */
  readonly lag: number;
  /** A watch that is further behind is replaced by a list. */
  readonly maxLag: number;
  /** After this long without even a bookmark, which comes each minute, the server is asked if a watch misses anything. */
  readonly quiet: number;
  /** If the thread has not run for longer, no watch is in sync until it is shown to be. */
  readonly pause: number;
  /** How long discovery is cached. While a kind is not installed, it is polled at multiples of this. */
  readonly discovery: number;
  /** The shortest timeout of a watch; each lasts up to twice this. */
  readonly watch: number;
  /** The shortest time between routine lists; each comes within twice this. */
  readonly relist: number;
  /** The same, while the watch has not been interrupted and no version has gone backwards. */
  readonly relistUndisturbed: number;
  /** The first wait after a failure. It doubles up to one of the next two. */
  readonly retry: number;
  readonly maxRetryUnreachable: number;
  readonly maxRetryRefused: number;
  readonly execPlugin: number;
  /** How long a token or certificate file is cached. */
  readonly credentialFile: number;
  /** The shortest time between attempts to replace a missing or rejected credential. */
  readonly credentialRetry: number;
}

export const defaultTimings: Timings = {
  connect: 8_000,
  silence: 10_000,
  request: 60_000,
  firstAnswer: 10_000,
  grace: 5_000,
  settle: 1_000,
  heartbeat: 6_000,
  stale: 13_500,
  throttled: 45_000,
  lag: 9_000,
  maxLag: 60_000,
  quiet: 90_000,
  pause: 8_000,
  discovery: 2_000,
  watch: 1_800_000,
  relist: 600_000,
  relistUndisturbed: 7_200_000,
  retry: 200,
  maxRetryUnreachable: 3_000,
  maxRetryRefused: 15_000,
  execPlugin: 20_000,
  credentialFile: 60_000,
  credentialRetry: 2_000,
};
