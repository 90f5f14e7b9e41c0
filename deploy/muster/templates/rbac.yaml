{{- /* Rights on the hub. Those in a member cluster come from `muster rbac`, also if the hub is a member, but for that to its logs. */}}
{{- define "muster.rules" }}
reviews:
  - { apiGroups: [authentication.k8s.io], resources: [tokenreviews], verbs: [create] }
  - { apiGroups: [authorization.k8s.io], resources: [subjectaccessreviews], verbs: [create] }
see-all:
  - { apiGroups: [muster.dev], resources: [clusters, statuses], verbs: [get] }
read-logs:
  - { apiGroups: [muster.dev], resources: [logs], verbs: [get] }
compare-specs:
  - { apiGroups: [muster.dev], resources: [specs], verbs: [get] }
read-pod-logs:
  - { apiGroups: [""], resources: [pods/log], verbs: [get] }
hold-leases:
  - { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, list, watch, create, update, delete] }
read-leases:
  - { apiGroups: [coordination.k8s.io], resources: [leases], verbs: [list, watch] }
inventories:
  argocd:
    - { apiGroups: [""], resources: [secrets], verbs: [list, watch] }
  cluster-api:
    - { apiGroups: [""], resources: [secrets], verbs: [list, watch] }
    - { apiGroups: [cluster.x-k8s.io], resources: [clusters], verbs: [list, watch] }
  cluster-profiles:
    - { apiGroups: [multicluster.x-k8s.io], resources: [clusterprofiles], verbs: [list, watch] }
{{- end }}
{{- $rules := include "muster.rules" . | fromYaml }}
{{- $here := .Release.Namespace }}

{{- include "muster.grant" (dict "root" . "name" "reviews" "namespace" "" "rules" $rules.reviews "components" (list "operator" "query")) }}
{{- include "muster.grant" (dict "root" . "name" "see-all" "namespace" "" "rules" (get $rules "see-all") "components" (list "query") "others" .Values.auth.viewers) }}
{{- include "muster.grant" (dict "root" . "name" "compare-specs" "namespace" "" "rules" (get $rules "compare-specs") "components" (list "query") "others" .Values.auth.releasers) }}
{{- if .Values.logs }}
{{- include "muster.grant" (dict "root" . "name" "read-logs" "namespace" "" "rules" (get $rules "read-logs") "components" (list "query") "others" .Values.auth.logReaders) }}
{{- if not (or .Values.kubeconfigSecret (dig "inventory" "sources" list .Values.config)) }}
{{- include "muster.grant" (dict "root" . "name" "read-pod-logs" "namespace" "" "rules" (get $rules "read-pod-logs") "components" (list "operator")) }}
{{- end }}
{{- end }}
{{- include "muster.grant" (dict "root" . "name" "hold-leases" "namespace" $here "rules" (get $rules "hold-leases") "components" (list "operator")) }}
{{- include "muster.grant" (dict "root" . "name" "read-leases" "namespace" $here "rules" (get $rules "read-leases") "components" (list "query")) }}

{{- range $index, $source := dig "inventory" "sources" list .Values.config }}
{{- with get $rules.inventories (toString $source.type) }}
{{- $namespace := $source.namespace | default (ternary "argocd" "" (eq $source.type "argocd")) }}
{{- include "muster.grant" (dict "root" $ "name" (printf "%s-%d" $source.type $index) "namespace" $namespace "rules" . "components" (list "operator")) }}
{{- end }}
{{- end }}
