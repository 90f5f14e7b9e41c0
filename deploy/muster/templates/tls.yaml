{{- if not .Values.tls.secretName }}
{{- $name := include "muster.tlsSecret" . }}
apiVersion: v1
kind: Secret
{{ include "muster.metadata" (list . $name .Release.Namespace) }}
type: kubernetes.io/tls
data:
  {{- with lookup "v1" "Secret" .Release.Namespace $name }}
  {{- toYaml .data | nindent 2 }}
  {{- else }}
  {{- $authority := genCA (include "muster.globalName" .) 3650 }}
  {{- /* Loopback is for kubectl port-forward. */}}
  {{- $names := concat (list (include "muster.serverName" .) (printf "%s.%s" (include "muster.name" .) .Release.Namespace) "localhost") .Values.tls.dnsNames }}
  {{- $certificate := genSignedCert (include "muster.name" .) (list "127.0.0.1") $names 3650 $authority }}
  ca.crt: {{ b64enc $authority.Cert }}
  tls.crt: {{ b64enc $certificate.Cert }}
  tls.key: {{ b64enc $certificate.Key }}
  {{- end }}
{{- end }}
