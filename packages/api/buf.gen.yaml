version: v2
clean: true
plugins:
  - local: protoc-gen-ts_proto
    out: src/generated
    strategy: all
    opt:
      - outputServices=grpc-js
      - outputClientImpl=false
      - outputJsonMethods=false
      - outputPartialMethods=false
      - importSuffix=.js
      - enumsAsLiterals=true
      - unrecognizedEnum=false
      - forceLong=bigint
      - oneof=unions-value
      - useReadonlyTypes=true
