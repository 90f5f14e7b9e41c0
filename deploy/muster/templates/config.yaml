apiVersion: v1
kind: ConfigMap
{{ include "muster.metadata" (list . (include "muster.name" .) .Release.Namespace) }}
data:
  muster.json: |
    {{- include "muster.config" . | nindent 4 }}
  {{- range $name, $source := .Values.plugins }}
  {{ $name }}.mjs: {{ toJson $source }}
  {{- end }}
