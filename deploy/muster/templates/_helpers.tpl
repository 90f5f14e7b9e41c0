{{/* Short enough for a Lease group. It is also the name of the Service. */}}
{{- define "muster.name" -}}
{{- ternary .Release.Name (printf "%s-muster" .Release.Name) (contains "muster" .Release.Name) | trunc 50 | trimSuffix "-" -}}
{{- end }}

{{/* For what has no namespace, so that releases in different namespaces do not clash. */}}
{{- define "muster.globalName" -}}
{{- printf "%s:%s" .Release.Namespace (include "muster.name" .) -}}
{{- end }}

{{- define "muster.serverName" -}}
{{- printf "%s.%s.svc" (include "muster.name" .) .Release.Namespace -}}
{{- end }}

{{- define "muster.tlsSecret" -}}
{{- .Values.tls.secretName | default (printf "%s-tls" (include "muster.name" .)) -}}
{{- end }}

{{- define "muster.selector" -}}
app.kubernetes.io/name: muster
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "muster.labels" -}}
{{ include "muster.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* Takes the root context, a name, and a namespace or "". */}}
{{- define "muster.metadata" -}}
metadata:
  name: {{ index . 1 | quote }}
  {{- with index . 2 }}
  namespace: {{ quote . }}
  {{- end }}
  labels:
    {{- include "muster.labels" (first .) | nindent 4 }}
{{- end }}

{{/* The --config file. */}}
{{- define "muster.config" -}}
{{- $config := deepCopy .Values.config }}
{{- if .Values.kubeconfigSecret }}
{{- $sources := append (dig "inventory" "sources" list $config) (dict "type" "kubeconfig-dir" "path" "/etc/muster/clusters") }}
{{- $config = mergeOverwrite $config (dict "inventory" (dict "sources" $sources)) }}
{{- end }}
{{- range $name, $_ := .Values.plugins }}
{{- $_ := set $config "plugins" (append (get $config "plugins" | default list) (printf "./%s.mjs" $name)) }}
{{- end }}
{{- toPrettyJson $config }}
{{- end }}

{{/* A role, and its binding to some components' service accounts. Without a namespace, both are cluster-wide. */}}
{{- define "muster.grant" -}}
{{- $root := .root }}
{{- $kind := ternary "ClusterRole" "Role" (empty .namespace) }}
{{- $name := printf "%s:%s" (include "muster.globalName" $root) .name }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
{{ include "muster.metadata" (list $root $name .namespace) }}
rules:
  {{- toYaml .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
{{ include "muster.metadata" (list $root $name .namespace) }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ quote $name }}
subjects:
  {{- range .components }}
  - kind: ServiceAccount
    name: {{ include "muster.name" $root }}-{{ . }}
    namespace: {{ quote $root.Release.Namespace }}
  {{- end }}
  {{- with .others }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}
