{{- $name := include "muster.name" . }}
apiVersion: v1
kind: Service
{{ include "muster.metadata" (list . $name .Release.Namespace) }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "muster.selector" . | nindent 4 }}
    app.kubernetes.io/component: query
  ports:
    - { name: grpc, port: 50051, targetPort: grpc }
---
# Apart from the other, which may be a load balancer: the metrics name every cluster, and need no authentication.
apiVersion: v1
kind: Service
{{ include "muster.metadata" (list . (printf "%s-metrics" $name) .Release.Namespace) }}
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  selector:
    {{- include "muster.selector" . | nindent 4 }}
  ports:
    - { name: https, port: 9464, targetPort: https }
