import type { Resource } from "@muster/predicates";
import type { Discovery } from "./discovery.js";
import { ApiError, hasStatus } from "../errors.js";

export const unserved = Symbol("unserved");

/** Reads in the best version that works, passing over those that need a conversion webhook that is down. */
export async function inServedVersion<T>(
  discovery: Discovery,
  resource: Resource,
  signal: AbortSignal,
  read: (version: string) => Promise<T>,
): Promise<T | typeof unserved> {
  const served = await discovery.versionsOf(resource, signal);
  let failure: ApiError | undefined;
  // Discovery lags behind a new CRD, and is incomplete while a server starts: it alone never proves a kind absent.
  for (const version of served.length > 0 ? served : resource.versions) {
    try {
      return await read(version);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // Access is checked before existence, and nobody grants it to a kind that is not installed.
      if (served.length === 0 && (isUnservedPath(error) || hasStatus(error, 403))) continue;
      if (isUnservedPath(error)) discovery.invalidate();
      else if (!isConversionFailure(error)) throw error;
      failure ??= error;
    }
  }
  if (failure) throw failure;
  return unserved;
}

function isUnservedPath({ status, objectName }: ApiError): boolean {
  return status === 404 && objectName === "";
}

/** The server has no code or reason for this. */
function isConversionFailure({ message }: ApiError): boolean {
  return message.includes("conversion webhook for ");
}
