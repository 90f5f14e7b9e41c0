apiVersion: v1
kind: ConfigMap
{{ include "muster.metadata" (list . (include "muster.name" .) .Release.Namespace) }}
data:
  muster.json: |
    {{- include "muster.config" . | nindent 4 }}
