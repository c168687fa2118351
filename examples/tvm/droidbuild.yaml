app:
  id: com.example.tvm
  label: TVM classifier
  native_activity: classifier

libraries:
  classifier:
    srcs: [src/*.c]
    includes: [third_party/include]
    copts: [-Wall, -Wextra]
    links: [android, log]
    deps: [network]  # Without this, the model would become libnetwork.so.

models:
  network: models/{abi}/network.tar
  weights: models/weights.bin
