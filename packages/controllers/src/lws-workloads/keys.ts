/** Kueue's name for its LeaderWorkerSet integration. */
export const framework = "leaderworkerset.x-k8s.io/leaderworkerset";

// Kueue's annotations on pods and their templates.
export const parentAnnotation = "kueue.x-k8s.io/pod-suspending-parent";
export const servingAnnotation = "kueue.x-k8s.io/pod-group-serving";
export const indexOffsetAnnotation = "kueue.x-k8s.io/pod-index-offset";
export const podSetGroupAnnotation = "kueue.x-k8s.io/podset-group-name";
export const totalCountAnnotation = "kueue.x-k8s.io/pod-group-total-count";
export const roleAnnotation = "kueue.x-k8s.io/role-hash";

/** Kueue 0.15.2 and older put it on pods, and leave it to the set's reconciler to take off. */
export const podFinalizer = "kueue.x-k8s.io/managed";

/** Only workers have it. */
export const leaderNameAnnotation = "leaderworkerset.sigs.k8s.io/leader-name";
/** The StatefulSet's revision, which is not the LeaderWorkerSet's. */
export const revisionHashLabel = "controller-revision-hash";
