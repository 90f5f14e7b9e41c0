/** The part of a StatefulSet's status that names its revisions. */
export interface Revisions {
  readonly currentRevision?: string | undefined;
  readonly updateRevision?: string | undefined;
}

/** Whether a StatefulSet is in a rollout: both revisions are set, and they differ. */
export function revisionChanged({ currentRevision, updateRevision }: Revisions = {}): boolean {
  return Boolean(currentRevision) && Boolean(updateRevision) && currentRevision !== updateRevision;
}
