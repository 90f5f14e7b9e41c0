import { KeyObject, webcrypto } from "node:crypto";
import * as x509 from "@peculiar/x509";

/** Both in PEM. */
export interface KeyPair {
  readonly cert: string;
  readonly key: string;
}

export interface Authority {
  /** The authority's own certificate, in PEM. */
  readonly cert: string;
  /** A certificate that serves on loopback, and that names a user and their groups to an API server. */
  issue(user: string, groups?: readonly string[]): Promise<KeyPair>;
}

const algorithm = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };
const hour = 3_600_000;

export async function createAuthority(): Promise<Authority> {
  const generateKeys = (): Promise<webcrypto.CryptoKeyPair> =>
    webcrypto.subtle.generateKey(algorithm, true, ["sign", "verify"]);
  const common = { signingAlgorithm: algorithm, notBefore: new Date(Date.now() - hour) };
  const keys = await generateKeys();
  const root = await x509.X509CertificateGenerator.createSelfSigned({
    ...common,
    name: "CN=Muster test authority",
    keys,
    extensions: [
      new x509.BasicConstraintsExtension(true, undefined, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ],
  });

  return {
    cert: root.toString("pem"),
    async issue(user, groups = []) {
      const { publicKey, privateKey } = await generateKeys();
      const cert = await x509.X509CertificateGenerator.create({
        ...common,
        subject: [...groups.map((group) => ({ O: [group] })), { CN: [user] }],
        issuer: root.subject,
        publicKey,
        signingKey: keys.privateKey,
        extensions: [
          new x509.SubjectAlternativeNameExtension([
            { type: "ip", value: "127.0.0.1" },
            { type: "dns", value: "localhost" },
          ]),
        ],
      });
      const key = KeyObject.from(privateKey).export({ type: "pkcs8", format: "pem" });
      return { cert: cert.toString("pem"), key: key.toString() };
    },
  };
}
