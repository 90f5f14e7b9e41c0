{{- $name := include "muster.name" . }}
{{- $metadata := include "muster.metadata" (list . $name .Release.Namespace) | fromYaml | merge (dict "metadata" (dict "labels" (deepCopy .Values.monitoring.labels))) | toYaml }}
{{- if .Values.monitoring.serviceMonitor }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ $metadata }}
spec:
  selector:
    matchLabels:
      {{- include "muster.selector" . | nindent 6 }}
      app.kubernetes.io/component: metrics
  endpoints:
    - port: https
      scheme: https
      tlsConfig:
        serverName: {{ include "muster.serverName" . }}
        ca:
          secret: { name: {{ include "muster.tlsSecret" . | quote }}, key: ca.crt }
{{- end }}
{{- if .Values.monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ $metadata }}
spec:
  {{- /* A plain file, so that Prometheus's templates need no escaping from Helm's. */}}
  {{- .Files.Get "alerts.yaml" | replace "$RELEASE" (printf "job=\"%s-metrics\",namespace=%q" $name .Release.Namespace) | nindent 2 }}
{{- end }}
