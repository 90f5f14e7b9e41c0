import { visible } from "@muster/api/fleet";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { connect, fleet, link, user } from "../connection.js";
import { expiryOf } from "../model/token.js";
import { setToken, token } from "../server.js";
import { timeOf } from "./words.js";

function switchTo(value: string): void {
  setToken(value);
  fleet.value = undefined;
  user.value = "";
  connect();
}

export function SignIn({ why, takesTokens }: { why: string; takesTokens: boolean }): VNode {
  const input = useRef<HTMLInputElement>(null);
  function submit(event: Event): void {
    event.preventDefault();
    switchTo(input.current?.value.trim().replace(/^bearer\s+/i, "") ?? "");
  }

  if (!takesTokens) {
    return (
      <div class="sign-in">
        <h1>No access</h1>
        <p role="alert">Muster says: {visible(why)}.</p>
      </div>
    );
  }
  return (
    <form class="sign-in" onSubmit={submit}>
      <h1>Sign in</h1>
      <p>
        Paste a token that the hub cluster accepts, such as one from <code>kubectl create token</code>. It is kept for
        this tab only.
      </p>
      {token.value && <p role="alert">{refusalOf(token.value, why)}</p>}
      <label for="token">Bearer token</label>
      <input
        id="token"
        ref={input}
        type="password"
        autocomplete="off"
        autofocus
        required
        pattern="\s*([Bb]earer\s+)?[!-~]+\s*"
        title="A token is one word of ASCII characters"
      />
      <button>Sign in</button>
    </form>
  );
}

function refusalOf(refused: string, why: string): string {
  const expiry = expiryOf(refused) ?? Infinity;
  if (expiry <= Date.now()) return `The token expired on ${timeOf(expiry)}.`;
  if (user.value) return `The token of ${visible(user.value)} is no longer accepted: it has expired or been withdrawn.`;
  return `Refused: ${visible(why)}.`;
}

export function Session(): VNode | null {
  if (link.value.type === "refused" && link.value.takesTokens) return null;
  return (
    <>
      {user.value && (
        <span class="user">
          <span class="quiet">Signed in as </span>
          {visible(user.value)}
        </span>
      )}
      {token.value && <button onClick={() => switchTo("")}>Sign out</button>}
    </>
  );
}
