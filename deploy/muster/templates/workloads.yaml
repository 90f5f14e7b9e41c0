{{- $host := ternary "[::]" "0.0.0.0" .Values.ipv6 }}
{{- /* Absent after helm upgrade --reuse-values from a release without it. */}}
{{- $alertmanager := .Values.alertmanager | default dict }}
{{- range $component := list "operator" "query" }}
{{- $own := get $.Values $component }}
{{- $name := printf "%s-%s" (include "muster.name" $) $component }}
{{- $metadata := include "muster.metadata" (list $ $name $.Release.Namespace) }}
{{- $selector := printf "%s\napp.kubernetes.io/component: %s" (include "muster.selector" $) $component }}
{{- $isOperator := eq $component "operator" }}
{{- $annotations := deepCopy $own.podAnnotations }}
{{- if $isOperator }}
{{- $_ := set $annotations "checksum/config" (include "muster.config" $ | sha256sum) }}
{{- with $.Values.plugins }}
{{- $_ := set $annotations "checksum/plugins" (toJson . | sha256sum) }}
{{- end }}
{{- end }}
---
apiVersion: v1
kind: ServiceAccount
{{ $metadata }}
  annotations: {{ toJson $own.serviceAccountAnnotations }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ $metadata }}
spec:
  maxUnavailable: {{ toJson $own.maxUnavailable }}
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- $selector | nindent 6 }}
---
apiVersion: apps/v1
kind: Deployment
{{ $metadata }}
spec:
  replicas: {{ $own.replicas }}
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels:
      {{- $selector | nindent 6 }}
  template:
    metadata:
      labels:
        {{- $selector | nindent 8 }}
      annotations: {{ toJson $annotations }}
    spec:
      serviceAccountName: {{ $name }}
      enableServiceLinks: false
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field := list "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
      {{- with get $own $field }}
      {{ $field }}: {{ toJson . }}
      {{- end }}
      {{- end }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- $selector | nindent 14 }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: {{ $component }}
          image: {{ printf "%s:%s" $.Values.image.repository ($.Values.image.tag | default $.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args:
            - {{ $component }}
            - --listen={{ $host }}:50051
            - --http={{ $host }}:9464
            - --tls-cert=/etc/muster/tls/tls.crt
            - --tls-key=/etc/muster/tls/tls.key
            - {{ printf "--token-audience=%s" $.Values.auth.audience | quote }}
            - --lease-namespace={{ $.Release.Namespace }}
            - --lease-group={{ include "muster.name" $ }}
            - --log-level={{ $.Values.logLevel }}
            {{- if $isOperator }}
            - --config=/etc/muster/config/muster.json
            - --identity=$(POD_NAME)
            - --advertise={{ ternary "[$(POD_IP)]" "$(POD_IP)" $.Values.ipv6 }}:50051
            - --workers={{ $own.workers }}
            - --worker-heap={{ $own.workerHeap }}
            {{- if $.Values.logs }}
            - --logs
            {{- end }}
            {{- range $alertmanager.urls }}
            - {{ printf "--alertmanager=%s" . | quote }}
            {{- end }}
            {{- if $alertmanager.urlSecret }}
            - --alertmanager=$(ALERTMANAGER_URL)
            {{- end }}
            {{- else }}
            - --certificate-authority=/etc/muster/tls/ca.crt
            - --tls-server-name={{ include "muster.serverName" $ }}
            - --token-file=/etc/muster/token/token
            {{- if $.Values.auth.clientCaSecret }}
            - --client-ca=/etc/muster/client-ca/ca.crt
            {{- end }}
            {{- end }}
            {{- range $own.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            - name: POD_NAME
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
            - name: POD_IP
              valueFrom: { fieldRef: { fieldPath: status.podIP } }
            {{- if and $isOperator $alertmanager.urlSecret }}
            - name: ALERTMANAGER_URL
              valueFrom: { secretKeyRef: { name: {{ quote $alertmanager.urlSecret }}, key: url } }
            {{- end }}
            {{- range $own.env }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: https, containerPort: 9464 }
          startupProbe:
            httpGet: { path: /healthz, port: https, scheme: HTTPS }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /healthz, port: https, scheme: HTTPS }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: https, scheme: HTTPS }
            periodSeconds: 5
            timeoutSeconds: 5
          {{- if not $isOperator }}
          lifecycle:
            # Until the Service sends it no new connections.
            preStop: { sleep: { seconds: 5 } }
          {{- end }}
          resources: {{ toJson $own.resources }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tls, mountPath: /etc/muster/tls, readOnly: true }
            {{- if $isOperator }}
            - { name: config, mountPath: /etc/muster/config, readOnly: true }
            {{- if $.Values.kubeconfigSecret }}
            - { name: clusters, mountPath: /etc/muster/clusters, readOnly: true }
            {{- end }}
            {{- else }}
            - { name: token, mountPath: /etc/muster/token, readOnly: true }
            {{- if $.Values.auth.clientCaSecret }}
            - { name: client-ca, mountPath: /etc/muster/client-ca, readOnly: true }
            {{- end }}
            {{- end }}
            {{- range $own.volumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - name: tls
          secret: { secretName: {{ include "muster.tlsSecret" $ | quote }} }
        {{- if $isOperator }}
        - name: config
          configMap: { name: {{ include "muster.name" $ }} }
        {{- with $.Values.kubeconfigSecret }}
        - name: clusters
          secret: { secretName: {{ quote . }} }
        {{- end }}
        {{- else }}
        # For calling the operators. The hub's API server does not accept it.
        - name: token
          projected:
            sources:
              - serviceAccountToken: { path: token, audience: {{ quote $.Values.auth.audience }} }
        {{- with $.Values.auth.clientCaSecret }}
        - name: client-ca
          secret: { secretName: {{ quote . }} }
        {{- end }}
        {{- end }}
        {{- range $own.volumes }}
        - {{ toJson . }}
        {{- end }}
{{- end }}
