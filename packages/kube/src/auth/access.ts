/** A token or PEM text. A file is read anew from time to time, since it may be rotated. */
export type Material = { readonly text: string } | { readonly file: string };

export interface ExecPlugin {
  readonly apiVersion: string;
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly installHint?: string;
  /** What the plugin is told about the cluster, if it asked. */
  readonly clusterInfo?: unknown;
}

export interface OidcTokens {
  readonly idToken?: string | undefined;
  readonly refreshToken: string;
}

/** A kubeconfig's `oidc` auth provider that has all it takes to refresh its token. */
export interface OidcProvider extends OidcTokens {
  readonly issuer: string;
  readonly clientId: string;
  readonly clientSecret?: string | undefined;
  readonly certificateAuthority?: Material | undefined;
  /** Where new tokens are saved, as kubectl saves them. */
  readonly savedIn?: { readonly file: string; readonly user: string } | undefined;
}

/** Who connects. A plugin runs only if nothing else is given. */
export interface User {
  readonly token?: Material;
  readonly basic?: { readonly username: string; readonly password: string };
  readonly certificate?: { readonly cert: Material; readonly key: Material };
  readonly exec?: ExecPlugin;
  readonly oidc?: OidcProvider;
}

export interface Impersonation {
  readonly user: string;
  readonly uid?: string;
  readonly groups?: readonly string[];
  readonly extra?: Readonly<Record<string, readonly string[]>>;
}

export interface NamespaceLimit {
  readonly namespaces: readonly string[];
  /** Whether kinds that have no namespace, such as Nodes, are asked for at all. They are never written. */
  readonly clusterResources: boolean;
}

/** How to reach one cluster. Plain data, so that it can be sent to a worker. It holds credentials: never log it. */
export interface ClusterAccess {
  /** The context's name, or `in-cluster`. */
  readonly name: string;
  /** What to give kubectl as `--context`. */
  readonly context?: string;
  /** With any path prefix, without a trailing slash. Safe to show. Empty if there is a `problem`. */
  readonly server: string;
  /** Why the context cannot be used. The cluster is then unreachable, for this reason. */
  readonly problem?: string;
  readonly certificateAuthority?: Material;
  readonly tlsServerName?: string;
  readonly insecureSkipTlsVerify?: boolean;
  readonly proxyUrl?: string;
  readonly disableCompression?: boolean;
  readonly user?: User;
  readonly impersonate?: Impersonation;
  readonly limit?: NamespaceLimit;
}
