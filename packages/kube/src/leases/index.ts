export { evict, OwnLease } from "./own-lease.js";
export { mostClaimBytes, type LeaseGroup, type ReplicaLease, type ReplicaRecord } from "./record.js";
export { LeaseView, type SeenLease } from "./view.js";
