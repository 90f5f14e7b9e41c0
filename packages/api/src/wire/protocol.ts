/**
 * A call that has nothing to say yet sends this response header, so that a client can tell a long wait
 * from a server that will never answer.
 */
export const greeting = { header: "muster-api", value: "v1", afterMs: 100 } as const;

export const maxPageSize = 10_000;

export const maxResponseBytes = 64 * 1024 * 1024;
