/** When a JSON Web Token says that it expires, in milliseconds. It only words a refusal, so nothing is verified. */
export function expiryOf(token: string): number | undefined {
  try {
    const claims = atob((token.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/"));
    const { exp } = JSON.parse(claims) as { exp?: unknown };
    return typeof exp === "number" && exp > 0 ? 1000 * exp : undefined;
  } catch {
    return undefined;
  }
}
