import { signal } from "@preact/signals";

const tokenKey = "muster-token";

/** Kept for this tab only, and sent only as a header. */
export const token = signal(sessionStorage.getItem(tokenKey) ?? "");

export function setToken(value: string): void {
  if (value) sessionStorage.setItem(tokenKey, value);
  else sessionStorage.removeItem(tokenKey);
  token.value = value;
}

/** The server answered, but not with what was asked for. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly status: number;
  readonly takesTokens: boolean;

  constructor({ status, headers }: Response, text: string) {
    // A proxy's error page is of no use as a message.
    super(headers.get("content-type")?.startsWith("text/plain") ? text.trim() : `HTTP status ${status}`);
    this.status = status;
    this.takesTokens = headers.get("www-authenticate") === "Bearer";
  }
}

/** The path is relative, so that the page also works under a proxy's prefix. */
export async function request(path: string, signal: AbortSignal): Promise<Response> {
  const bearer = token.peek();
  const response = await fetch(`api/${path}`, { signal, headers: bearer ? { authorization: `Bearer ${bearer}` } : {} });
  if (!response.ok) throw new Refusal(response, await response.text());
  return response;
}

export function describe(error: unknown): string {
  if (error instanceof TypeError) return "Muster cannot be reached";
  return error instanceof Error ? error.message : String(error);
}
