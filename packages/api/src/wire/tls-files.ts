import { createPrivateKey, X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { createSecureContext } from "node:tls";
import { FleetError } from "../fleet/index.js";

/** Paths of PEM files. */
export interface TlsFiles {
  /** The authorities that the other side's certificate must come from. */
  readonly caFile?: string;
  /** This side's certificate, followed by any intermediate ones. */
  readonly certFile?: string;
  readonly keyFile?: string;
}

export interface TlsMaterial {
  readonly ca: Buffer | undefined;
  readonly cert: Buffer | undefined;
  readonly key: Buffer | undefined;
}

/** Fails as `invalid-argument`, naming the file at fault and never its content. */
export function readTls({ caFile, certFile, keyFile }: TlsFiles): TlsMaterial {
  if ((certFile === undefined) !== (keyFile === undefined)) {
    throw new FleetError("invalid-argument", "a certificate and its key must be given together");
  }
  const certificate = (pem: string): unknown => new X509Certificate(pem);
  const material = {
    // Node would take any text for an authority, and then trust nobody.
    ca: readPem(caFile, "a certificate", certificate),
    cert: readPem(certFile, "a certificate", certificate),
    key: readPem(keyFile, "an unencrypted private key", (key) => createPrivateKey({ key, passphrase: "" })),
  };
  const { cert, key } = material;
  try {
    if (cert && key && !new X509Certificate(cert).checkPrivateKey(createPrivateKey(key))) {
      throw new Error("they do not belong together");
    }
    createSecureContext(material);
  } catch (error) {
    const reason = FleetError.from(error).message;
    throw new FleetError("invalid-argument", `cannot use the key ${keyFile ?? ""} with ${certFile ?? ""}: ${reason}`);
  }
  return material;
}

function readPem(path: string | undefined, what: string, parse: (pem: string) => unknown): Buffer | undefined {
  if (path === undefined) return undefined;
  const text = readText(path);
  try {
    parse(text);
  } catch {
    throw new FleetError("invalid-argument", `${path} does not hold ${what} in PEM`);
  }
  return Buffer.from(text);
}

const reasons: Readonly<Record<string, string>> = {
  ENOENT: "no such file",
  EACCES: "permission denied",
  EISDIR: "it is a directory",
};

export function readText(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new FleetError("invalid-argument", `cannot read ${path}: ${reasons[code] ?? message}`, { cause: error });
  }
}
