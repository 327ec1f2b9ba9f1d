# Before applying this, push the Dockerfile's image and name it below, then:
#   kubectl create secret generic azul-engine --from-literal=token=YOUR-TOKEN
# There is no TLS here, so the token crosses the cluster's network in clear. The Python client
# sends it only if its own pod has, besides AZUL_ENGINE_TOKEN:
#   - {name: AZUL_ENGINE_ALLOW_PLAINTEXT_TOKEN, value: "1"}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: azul-engine
spec:
  replicas: 3
  selector:
    matchLabels: {app: azul-engine}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app: azul-engine}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 35  # more than --drain-delay and --grace together
      containers:
        - name: engine
          image: registry.example.com/azul-engine:latest
          args:
            - --workers=3  # and a core for taking calls in
            - --max-threads=1
            - --max-memory-mb=128
            - --max-time=20s
            - --drain-delay=5s  # while the pod's removal reaches proxies and DNS
            - --grace=25s
          env:
            - name: AZUL_ENGINE_TOKEN
              valueFrom:
                secretKeyRef: {name: azul-engine, key: token}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            grpc: {port: 50051}
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests: {cpu: 4, memory: 768Mi}
            limits: {cpu: 4, memory: 768Mi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: azul-engine
spec:
  clusterIP: None  # its name gives every pod's address, and clients balance by call
  selector: {app: azul-engine}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c}
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: azul-engine
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: azul-engine}
