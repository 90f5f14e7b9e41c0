// An issuer may retire a refresh token when it is used. Unless the new one is saved, kubectl is logged out.
import { randomUUID } from "node:crypto";
import { constants } from "node:fs";
import { access, chown, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import type { OidcProvider, OidcTokens } from "../auth/access.js";
import { parseKubeconfig } from "./files.js";
import { userSchema } from "./schema.js";

/** Undefined if the file no longer has this user, with this issuer and client. */
export async function readSavedTokens(provider: OidcProvider): Promise<OidcTokens | undefined> {
  if (!provider.savedIn) return undefined;
  return readFile(provider.savedIn.file, "utf8")
    .then((text) => tokensIn(text, provider))
    .catch(() => undefined);
}

function tokensIn(text: string, { savedIn, issuer, clientId }: OidcProvider): OidcTokens | undefined {
  const user = parseKubeconfig(text, "", "").user.get(savedIn?.user ?? "");
  const config = userSchema.safeParse(user?.value).data?.["auth-provider"]?.config;
  if (config?.["idp-issuer-url"] !== issuer || config["client-id"] !== clientId) return undefined;
  const { "id-token": idToken, "refresh-token": refreshToken } = config;
  return refreshToken === undefined ? undefined : { idToken, refreshToken };
}

/** Changes the two values and no other byte. False if it cannot, as in a mounted Secret. */
export async function saveTokens(provider: OidcProvider, old: OidcTokens, fresh: OidcTokens): Promise<boolean> {
  if (!provider.savedIn) return false;
  try {
    const file = await realpath(provider.savedIn.file);
    await access(file, constants.W_OK);
    const before = await readFile(file, "utf8");
    const withRefreshToken = replaced(before, "refresh-token", old.refreshToken, fresh.refreshToken);
    const after = replaced(withRefreshToken, "id-token", old.idToken, fresh.idToken);
    if (after === before || tokensIn(after, provider)?.refreshToken !== fresh.refreshToken) return false;
    await replaceFile(file, after);
    return true;
  } catch {
    return false;
  }
}

/** Also for other users who hold the same token, since theirs is spent too. */
function replaced(text: string, key: string, old: string | undefined, fresh: string | undefined): string {
  const field = new RegExp(`(\\b${key}["']?\\s{0,9}:\\s{0,99})(["']?)([^\\s"',}]+)\\2`, "g");
  return text.replace(field, (whole, lead: string, _quote, value) =>
    value === old ? lead + JSON.stringify(fresh) : whole,
  );
}

/** No reader sees half a file, and a full disk loses nothing. */
async function replaceFile(file: string, text: string): Promise<void> {
  const { mode, uid, gid } = await stat(file);
  const temporary = `${file}.${randomUUID()}~`;
  try {
    await writeFile(temporary, text, { mode, flag: "wx" });
    await chown(temporary, uid, gid);
    await rename(temporary, file);
  } finally {
    await rm(temporary, { force: true });
  }
}
