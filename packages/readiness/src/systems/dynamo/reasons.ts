/** Dynamo writes its reasons as `pods_not_ready`; Muster's are CamelCase. */
export function camelCase(reason: string): string {
  return reason.replace(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());
}
