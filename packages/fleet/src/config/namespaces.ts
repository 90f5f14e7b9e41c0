export const namespacePattern = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/;
/** Each takes a watch for every kind. */
export const mostNamespaces = 50;
